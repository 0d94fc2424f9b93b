import type { Offset, Unit } from "../../../note/calendar";
import { directionOf, type Expression, type Form } from "../expression";

const UNITS: [RegExp, Unit, number][] = [
  [/^min/, "minutes", 1],
  [/^h/, "hours", 1],
  [/^decade/, "years", 10],
  [/^(d|night)/, "days", 1],
  [/^fortnight/, "days", 14],
  [/^w/, "days", 7],
  [/^m/, "months", 1],
  [/^y/, "years", 1],
];

const QUANTITY =
  /(?:(\d+(?:\.\d+)?)(?: ?(?:-|to|or) ?(\d+))?|\b(half an?|an?|another|(?:a )?couple(?: of)?|(?:a )?few|several))[ -]*(?:more |further |full )?(min(?:ute)?s?|h(?:ou)?rs?|h|days?|d|nights?|fortnight|w(?:ee)?ks?|w|mo(?:nth)?s?|mths?|y(?:ea)?rs?|y|decades?)\b/;
const BARE_UNIT = /\b()()()(minutes|hours?|days|w(?:ee)?ks?|months?|y(?:ea)?rs?)\b/;
const DAYS_IN: Record<Unit, number> = { minutes: 0, hours: 0, days: 1, months: 30, years: 365 };

/** 3 days, two weeks, x4d, 2-3 months, about a week, a few days, half an hour */
export function lengthOf(words: string): { offset: Offset; margin?: number } | undefined {
  const match = QUANTITY.exec(words) ?? BARE_UNIT.exec(words);
  if (!match) return undefined;
  const [, least, most, word, name] = match;
  const [, unit, size] = UNITS.find(([pattern]) => pattern.test(name))!;
  const vague = /few|several/.test(word) || (!least && !word && name.endsWith("s"));
  const [low, high] = vague
    ? [2, 8]
    : /couple/.test(word)
      ? [2, 3]
      : /half/.test(word)
        ? [0.5, 0.5]
        : [Number(least || 1), Number(most || least || 1)];
  const amount = ((low + high) / 2) * size;
  const rough =
    /about|approx|around|roughly|~|nearly|almost|over an? |more than|or so/.test(words) ||
    /^(the )?(last|next|past|previous|following) week$/.test(words);
  const spread = ((high - low) / 2) * size + (rough ? Math.max(amount / 4, size / 2) : 0);
  const margin = Math.ceil(spread * DAYS_IN[unit] + (unit === "days" && amount % 1 ? 1 : 0)) || undefined;
  if (unit === "hours" && amount % 1) return { offset: { amount: Math.round(amount * 60), unit: "minutes" } };
  if (unit === "years" && amount % 1) return { offset: { amount: Math.round(amount * 12), unit: "months" }, margin };
  return { offset: { amount: Math.round(amount), unit }, margin };
}

/** 3 days ago, two weeks prior to admission, in 6 months, 48 hours later, the following year, within a week */
export const quantity: Form = (words): Expression | undefined => {
  const length = lengthOf(words);
  if (!length) return undefined;
  const { amount, unit } = length.offset;
  // A second quantity, as in "2 weeks and 3 days ago", would be lost.
  if (/\bage|old\b/.test(words) || QUANTITY.test(words.replace(QUANTITY, ""))) return {};
  if (/^(later |earlier )?(this|that|the same) (week|month|year)/.test(words)) {
    return unit === "days" ? { offset: { amount: 0, unit }, margin: 6 } : { offset: { amount: 0, unit } };
  }
  // "By a day" may go either way.
  const sign =
    directionOf(words) ??
    (/\b(in|at|within|on|into|of|from|off|week \d+|\d(st|nd|rd|th))\b/.test(words) ? 1 : undefined);
  if (!sign) return {};
  if (/\b(within|less than|under|up to|1th week|1st week)\b/.test(words)) {
    const half = Math.ceil((unit === "hours" ? amount / 24 : amount * DAYS_IN[unit]) / 2);
    const isSameDay = unit === "minutes" || (unit === "hours" && amount <= 6);
    return isSameDay
      ? { offset: { amount: 0, unit: "days" } }
      : { offset: { amount: sign * half, unit: "days" }, margin: half };
  }
  const week = /\bweek (\d+)|(\d+)(?:st|nd|rd|th) week/.exec(words);
  if (week) return { offset: { amount: 7 * Number(week[1] ?? week[2]) - 4, unit: "days" }, margin: 4 };
  return /(month|year) \d/.test(words) ? {} : { ...length, offset: { amount: sign * amount, unit } };
};
