import { DateTime } from "luxon";
import { dayRange, dayToIso, minuteOf, type Offset } from "../../note/calendar";
import type { Direction, Expression } from "./expression";

/** How far past its reference a date with no stated direction may lie and still be read as coming, not gone. */
const LOOK_AHEAD = { year: 45, month: 3, week: 0 };
const CENTURY_LOOK_AHEAD = 10;
/** Reads two-digit years in a note that has no date of any kind, without asking the clock. */
const FALLBACK_YEAR = 2030;

const pad = (value: number): string => String(value).padStart(2, "0");
const iso = (...parts: (number | undefined)[]): string =>
  parts.flatMap((part) => (part === undefined ? [] : pad(part))).join("-");

/** Of candidates in time order: the first to come, or the last gone by. `strict` rules out the reference itself. */
function choose(
  candidates: string[],
  reference: string,
  direction: Direction,
  lookAhead: number,
  strict: boolean,
): string | undefined {
  const [first, last] = dayRange(reference)!;
  const real = candidates.filter(dayRange);
  if (direction === 1)
    return real.find((value) => (strict ? dayRange(value)![0] > last : dayRange(value)![1] >= first));
  return real.findLast((value) =>
    strict ? dayRange(value)![1] < first : dayRange(value)![0] <= last + (direction ? 0 : lookAhead),
  );
}

/** Supplies what a date or weekday leaves unsaid. `tendency` is the direction that the context suggests. */
export function completeDate(
  { calendar = {}, weekday, direction }: Expression,
  reference: string | undefined,
  tendency: Direction,
): string | undefined {
  const { year, month, day } = calendar;
  const referenceYear = reference ? Number(reference.slice(0, 4)) : FALLBACK_YEAR;
  if (year !== undefined) {
    const latest = referenceYear + CENTURY_LOOK_AHEAD;
    const value = iso(year < 100 ? latest - ((latest - year) % 100) : year, month, day);
    return dayRange(value) && value;
  }
  if (!reference) return undefined;
  const pick = (candidates: string[], lookAhead: number): string | undefined =>
    choose(candidates, reference, direction ?? tendency, lookAhead, direction !== undefined);
  if (month)
    return pick(
      [-1, 0, 1].map((step) => iso(referenceYear + step, month, day)),
      day ? LOOK_AHEAD.year : 0,
    );
  if (day && reference.length >= 7) {
    return pick(
      [-1, 0, 1].map((amount) => `${shift(reference.slice(0, 7), { amount, unit: "months" })}-${pad(day)}`),
      LOOK_AHEAD.month,
    );
  }
  if (!weekday || reference.length < 10) return undefined;
  const [today] = dayRange(reference)!;
  // Day 0 was a Thursday.
  const thisWeek = today + weekday - 1 - ((((today + 3) % 7) + 7) % 7);
  return pick(
    [-7, 0, 7].map((step) => dayToIso(thisWeek + step)),
    LOOK_AHEAD.week,
  );
}

/** A value moved by an offset, at the coarser of their two precisions. Undefined if the offset is too fine for it. */
export function shift(value: string, { amount, unit }: Offset): string | undefined {
  const hourly = unit === "hours" || unit === "minutes";
  const wholeDays = (amount * (unit === "hours" ? 60 : 1)) % 1440 === 0;
  const length = hourly ? (minuteOf(value) === undefined ? 10 : 16) : { years: 4, months: 7, days: 10 }[unit];
  if (value.length < length || (hourly && length === 10 && !wholeDays)) return undefined;
  const moved = DateTime.fromISO(value, { zone: "utc" })
    .plus({ [unit]: amount })
    .toISO()
    ?.slice(0, length);
  return dayRange(moved) && moved;
}

export const atClock = (day: string, clock: number): string =>
  `${day.slice(0, 10)}T${pad(Math.floor(clock / 60))}:${pad(clock % 60)}`;
