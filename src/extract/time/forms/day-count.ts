import type { Expression, Form } from "../expression";

const after = (amount: number, anchor?: Expression["anchor"]): Expression => ({
  offset: { amount, unit: "days" },
  anchor,
});

const COUNT =
  /(?:\bday|\bpod|\bppd|\bdol|\bhd|\bp[a-z]d|\bd|\dd)(?: of life| number| no\.?)? ?([+-]?) ?(\d+)\b|\b(\d+)(?:st|nd|rd|th) (?:[a-z-]+ ){0,2}(?:day|night|morning|evening)/;
const FROM_ZERO = /\b(pod|ppd|dol|p[a-z]d)|post|after|following|life/;

/** POD#2, DOL 3 and day +5 count from 0; hospital day 3, C1D8 and "the fourth day of" count from 1. */
export const dayCount: Form = (words) => {
  const match = COUNT.exec(words);
  if (!match) return undefined;
  const count = Number(match[2] ?? match[3]);
  if (/\bhd|hospital|(her|his|the) stay|admission/.test(words) && !FROM_ZERO.test(words))
    return after(count - 1, "ADMISSION");
  // A later cycle's first day is seldom the day on which its drug was first given.
  if (Number(/\bc(?:ycle)? ?(\d+)/.exec(words)?.[1]) > 1) return {};
  if (match[1] === "-" && !/pod|ppd|dol/.test(words)) return after(-count);
  return after(match[1] === "+" || FROM_ZERO.test(words) ? count : Math.max(count - 1, 0));
};
