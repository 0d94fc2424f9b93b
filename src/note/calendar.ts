/** Whole days since 1970-01-01, both ends included. */
export type DayRange = [first: number, last: number];

const DAY_MS = 86_400_000;
const ISO_VALUE = /^(\d{4})(?:-(\d\d)(?:-(\d\d)(?:T([01]\d|2[0-3]):([0-5]\d)(?::\d\d)?)?)?)?$/;

export const dayToIso = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

/** The days that an ISO value covers at its own precision; undefined if it names no real date. */
export function dayRange(value: string | undefined): DayRange | undefined {
  const match = value === undefined ? null : ISO_VALUE.exec(value);
  if (!match) return undefined;
  const [year, month, day] = [Number(match[1]), Number(match[2] ?? 1), Number(match[3] ?? 1)];
  const first = Date.UTC(year, month - 1, day) / DAY_MS;
  if (!dayToIso(first).startsWith(match[0].slice(0, 10))) return undefined;
  if (match[3]) return [first, first];
  return [first, Date.UTC(year, match[2] ? month : 12, 1) / DAY_MS - 1];
}

/** Minutes since 1970 on the chart's own clock, for a value that has a time of day. */
export const minuteOf = (value: string | undefined): number | undefined =>
  value?.includes("T") && dayRange(value) ? Date.parse(`${value.slice(0, 16)}Z`) / 60_000 : undefined;

export type Unit = "years" | "months" | "days" | "hours" | "minutes";

export interface Offset {
  amount: number;
  unit: Unit;
}

const DESIGNATORS: Record<Unit, string> = { years: "P#Y", months: "P#M", days: "P#D", hours: "PT#H", minutes: "PT#M" };

export const formatOffset = ({ amount, unit }: Offset): string =>
  (amount < 0 ? "-" : "") + DESIGNATORS[unit].replace("#", String(Math.abs(amount)));

/** Reads a signed ISO duration of one unit. */
export function parseOffset(text: string | undefined): Offset | undefined {
  const match = /^([+-]?)(PT?)(\d{1,7})([YMWDH])$/.exec(text ?? "");
  if (!match) return undefined;
  const amount = Number(match[1] + match[3]);
  if (match[4] === "W") return { amount: amount * 7, unit: "days" };
  const unit = (Object.keys(DESIGNATORS) as Unit[]).find((name) => DESIGNATORS[name] === `${match[2]}#${match[4]}`);
  return unit && { amount, unit };
}

/** How many calendar days an offset can span. Months and years are round figures, and hours may cross midnight. */
export function offsetInDays({ amount, unit }: Offset): DayRange {
  if (unit === "days") return [amount, amount];
  if (unit === "hours" || unit === "minutes") {
    const days = amount / (unit === "hours" ? 24 : 1440);
    return [Math.floor(days), Math.ceil(days)];
  }
  const length = unit === "years" ? 365.25 : 30.44;
  return [Math.floor((amount - 0.5) * length), Math.ceil((amount + 0.5) * length)];
}
