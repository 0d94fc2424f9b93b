import { formatOffset } from "../../../note/calendar";
import { lengthOf } from "./quantity";

const NAMED: [RegExp, string][] = [
  [/\bq\.?o\.?d|every other day/, "P2D"],
  [/\bb\.?i\.?d|\bbd\b|(twice|2 times) (a |per )?da/, "PT12H"],
  [/\bt\.?i\.?d|\btds\b|3 times (a |per )?da/, "PT8H"],
  [/\bq\.?i\.?d|\bqds\b|4 times (a |per )?da/, "PT6H"],
  [
    /^(once )?(daily|nightly|a day|per day)|\bq\.? ?(d|day|h\.?s|am|pm)\b|bedtime|(every|each) (day|night|morning|evening)/,
    "P1D",
  ],
  [/^(once )?(weekly|a week)/, "P7D"],
  [/^(once )?(monthly|a month)/, "P1M"],
  [/^(once )?(yearly|annual|a year)/, "P1Y"],
  [/^hourly/, "PT1H"],
];

/** daily, BID, q6h, every 3 weeks: an ISO repeating interval. */
export function frequency(words: string): string | undefined {
  const interval = /^(q|every|each)/.test(words) ? lengthOf(words.replace(/^q\.?|\./g, "")) : undefined;
  const period = NAMED.find(([pattern]) => pattern.test(words))?.[1] ?? (interval && formatOffset(interval.offset));
  return period && `R/${period}`;
}
