import { en } from "chrono-node";
import { directionOf, type Form } from "../expression";

// Any leap year will do: only the parts that the words state are read back.
const REFERENCE = { instant: new Date("2020-07-01T12:00Z"), timezone: 0 };
const HAS_DATE = /\d[/.-]\d|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/;
const COUNTS = /\d ?-?(d(ay)?|w(ee)?k|mo(nth)?|y(ea)?r|h|h(ou)?r)s?\b|^(d|day|pod|hd) ?\d/;
const NOT_PART_OF_DATE =
  /\b(mon|tue|wed|thu|fri|sat|sun)(s|nes|rs?|ur)?(day)?\b\.?,?|\b(last|next|this|past|that|the|early|late|mid|of|on|in|since|about|around|year|previous|following|morning|afternoon|evening|night|[ap]m)\b-?/g;

/** 3/4, 3-4-21, 2021-03-04, March 4th, 4 Mar 2021, 04-Mar-21, June 2021, 6/2021, 5/98, Sept '09, last May */
export const calendarDate: Form = (words, dayFirst) => {
  if (!HAS_DATE.test(words) || COUNTS.test(words)) return undefined;
  const direction = directionOf(words);
  const plain = words
    .replace(NOT_PART_OF_DATE, " ")
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^(\d\d?)[-.](\d\d?)$/, "$1/$2");
  if (/\bday\b/.test(plain)) return { calendar: {} };
  const [, month, shortYear] = /^(0?[1-9]|1[0-2])\/(3[2-9]|[4-9]\d|00)$/.exec(plain) ?? [];
  if (month) return { calendar: { year: Number(shortYear), month: Number(month) } };
  const [, isoYear, isoMonth] = /^(\d{4})[-/](\d\d?)$/.exec(plain) ?? [];
  if (isoYear) return { calendar: { year: Number(isoYear), month: Number(isoMonth) } };

  // chrono takes a month alone for a date only after a preposition, and knows no apostrophe years.
  const written = `in ${plain.replace(/'(\d\d)\b/, "20$1")}`;
  const [found] = (dayFirst ? en.GB : en.casual).parse(written, REFERENCE);
  // What is left over, such as the 31 of April, means that this is no real date.
  if (!found?.start.isCertain("month") || /\d/.test(written.replace(found.text, ""))) return { calendar: {} };
  const stated = (part: "year" | "month" | "day"): number | undefined =>
    found.start.isCertain(part) ? found.start.get(part)! : undefined;
  const year = stated("year");
  const calendar = {
    year: year === undefined || /\d{4}/.test(plain) ? year : year % 100,
    month: stated("month"),
    day: stated("day"),
  };
  if (/\b(last|this) year\b/.test(words))
    return { calendar, offset: { amount: direction ?? 0, unit: "years" }, anchor: "NOTE" };
  return { calendar, direction };
};
