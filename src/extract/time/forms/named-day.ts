import { directionOf, type Expression, type Form } from "../expression";

const FROM_NOTE: [RegExp, number][] = [
  [/day before (yesterday|last)|night before last/, -2],
  [/day after tomorrow/, 2],
  [/\b(yest\w*|yday|last (night|nite|noc|pm|eve\w*))\b/, -1],
  [/\b(tomorrow|tmrw?|tmw)\b|^in (the )?(am|morning)$/, 1],
  [/\b(today|tonight|now|this (am|pm|a\.m|p\.m|morning|afternoon|evening|visit))\b/, 0],
];

const DAY =
  /\b(day|night|morning|afternoon|evening|eve|am|pm|date|admission|admit|arrival|presentation|discharge|birth|transfer|intra-?op\w*)\b/;

const days = (amount: number): Expression => ({ offset: { amount, unit: "days" } });

/** yesterday, this AM, the next morning, that night, the day before, the evening of surgery, on arrival */
export const namedDay: Form = (words) => {
  const fromNote = FROM_NOTE.find(([pattern]) => pattern.test(words));
  if (fromNote) return { ...days(fromNote[1]), anchor: "NOTE" };
  // Either side of midnight.
  if (/overnight|\bo\/n\b/.test(words)) return { offset: { amount: -12, unit: "hours" } };
  if (!DAY.test(words)) return undefined;
  if (/\b(last|final) day\b/.test(words)) return {};
  if (/\b(that|same|day of|morning of|evening of|night of)\b(?!$)/.test(words)) return days(0);
  const direction = directionOf(words);
  // "Before discharge" gives an order, but no day.
  return direction && !/day|night|morning|afternoon|eve|\b[ap]m\b/.test(words) ? {} : days(direction ?? 0);
};
