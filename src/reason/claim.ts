import type { Link, Span } from "../note/note";

export const RULES = [
  "WRITTEN_DATE",
  "COUNTED_DATE",
  "STATED_ORDER",
  "STATED_OVERLAP",
  "STATED_LENGTH",
  "SAME_OCCURRENCE",
  "PHASE",
  "NOTE_DATE",
  "STAY",
] as const;
export type Rule = (typeof RULES)[number];

/** A mention, by its note's place in the chart. */
export type Cite = [note: number, start: number, end: number];
export const cite = (note: number, { start, end }: Span): Cite => [note, start, end];

export type Range = [least: number, most: number];
export const AT_ONCE: Range = [0, 0];
export const NOT_EARLIER: Range = [0, Infinity];

/** Stands for day 0 and minute 0, so that a date is a difference like any other. */
export const CALENDAR = -1;

/** How far one moment lies past another, in calendar days, in minutes, or both. */
export interface Constraint {
  from: number;
  to: number;
  days?: Range;
  minutes?: Range;
}

export const strictlyBefore = (from: number, to: number): Constraint => ({
  from,
  to,
  days: NOT_EARLIER,
  minutes: [1, Infinity],
});
export const notAfter = (from: number, to: number): Constraint => ({
  from,
  to,
  days: NOT_EARLIER,
  minutes: NOT_EARLIER,
});

/** What a claim rests on, which is all that a stored view keeps of it. */
export interface Grounds {
  rule: Rule;
  confidence: number;
  cites: Cite[];
  /** The link behind it, for a reviewer to correct. */
  link?: Pick<Link, "from" | "to" | "relation" | "detail">;
}

/** One thing that the chart says about time. It is accepted whole or not at all. */
export interface Claim extends Grounds {
  constraints: Constraint[];
  /** Where it stands in the queue, if that is not by its confidence. */
  priority?: number;
}
