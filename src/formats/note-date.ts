import { DateTime } from "luxon";
import { dayToIso } from "../note/calendar";
import { badInput } from "../note/errors";

const NUMERIC = /^(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d)(?!\d)/;
const DAYS = [
  "yyyy M d",
  "yyyyMMdd",
  "d MMM yyyy",
  "d MMMM yyyy",
  "MMM d yyyy",
  "MMMM d yyyy",
  "d MMM yy",
  "ddMMMyyyy",
  "ddMMMyy",
  "yyyy MMM d",
];
const CLOCK = /[ ,T:]+(?:at )?(\d\d?):(\d\d)(?::[\d.]+)? ?(?:([ap])\.?m\.?)? ?(?:Z|UTC|[+-]\d\d:?(?:\d\d)?)?$/i;
/** The day that spreadsheets number 25569 is 1970-01-01. */
const SPREADSHEET_EPOCH = 25_569;

/** True or false if a numeric date can be read only day first or only month first. */
export function showsDayFirst(value: unknown): boolean | undefined {
  const [first, second] = (typeof value === "string" ? (NUMERIC.exec(value.trim()) ?? []) : []).slice(1).map(Number);
  return first > 12 === second > 12 ? undefined : first > 12;
}

function day(text: string, dayFirst: boolean | undefined): string | null {
  const parse = (words: string, format: string): string | null =>
    DateTime.fromFormat(words, format, { locale: "en-US", zone: "utc" }).toISODate();
  const [, first, second, year] = NUMERIC.exec(text) ?? [];
  if (!year) {
    const words = text
      .replace(/^(mon|tue|wed|thu|fri|sat|sun)\w*|(?<=\d)(st|nd|rd|th)\b|(?<=sep)t\b/gi, "")
      .replace(/[\s,./-]+/g, " ")
      .trim();
    return DAYS.reduce<string | null>((found, format) => found ?? parse(words, format), null);
  }
  const order = dayFirst ?? showsDayFirst(text);
  if (order === undefined && Number(first) !== Number(second))
    throw badInput(`the date "${text}" could be day first or month first; say which with --day-first or --month-first`);
  return text.replace(NUMERIC, "")
    ? null
    : parse(`${first} ${second} ${year}`, `${order ? "d M" : "M d"} ${year.length > 2 ? "yyyy" : "yy"}`);
}

/** A date field as exports and spreadsheets spell it, in ISO 8601. What is not recognised is left for the note's check to refuse. */
export function noteDate(value: unknown, dayFirst: boolean | undefined): unknown {
  if (value instanceof Date) return new Date(value.getTime() + 500).toISOString().slice(0, 16).replace("T00:00", "");
  if (typeof value !== "string" && typeof value !== "number") return value;
  const text = String(value).trim();
  if (/^\d{5}(\.\d+)?$/.test(text)) return dayToIso(Math.floor(Number(text)) - SPREADSHEET_EPOCH);
  if (!text || /^(null|n\/?a|nan|none|\\N)$/i.test(text)) return undefined;
  if (/^\d{4}(-\d\d(-\d\d)?)?$/.test(text)) return text;
  const [clock = "", hour, minute, half] = CLOCK.exec(text) ?? [];
  const date = day(text.slice(0, text.length - clock.length), dayFirst);
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  return !date ? text : hours || Number(minute) ? `${date}T${String(hours).padStart(2, "0")}:${minute}` : date;
}
