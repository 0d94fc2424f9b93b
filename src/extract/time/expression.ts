import type { Offset } from "../../note/calendar";
import type { IMPLIED_ANCHORS, TimeType } from "../../note/note";

/** Which way a partial date lies from its reference: before it, after it, or unsaid. */
export type Direction = -1 | 1 | undefined;

/** What the words of a time say on their own, before any anchor is known. */
export interface Expression {
  /** The stated parts of a date. A year below 100 lacks its century. */
  calendar?: { year?: number; month?: number; day?: number };
  /** 1 is Monday. */
  weekday?: number;
  direction?: Direction;
  offset?: Offset;
  margin?: number;
  /** An anchor that the words themselves name, as "yesterday" does. */
  anchor?: (typeof IMPLIED_ANCHORS)[number];
  /** What the words say of an anchor that they do not name: it comes next in the sentence, or it is an operation. */
  seeks?: "FOLLOWING" | "OPERATION";
  /** Minutes past midnight. */
  clock?: number;
  /** The ISO value of a length or a frequency. */
  period?: string;
}

/** Reads one way of writing a time from normalised words, or declines. */
export type Form = (words: string, dayFirst: boolean) => Expression | undefined;

/** A length may stand alone, but "the next day" and "14:30" must count from something. */
export const needsAnchor = ({ calendar, offset, weekday, clock }: Expression, type: TimeType | undefined): boolean =>
  type !== "DURATION" && !calendar && (offset ?? weekday ?? clock) !== undefined;

/** "Two weeks after", "day 4 of" and "POD#2" all point at their anchors. */
export function seeksOf(words: string): Expression["seeks"] {
  if (/\bpod|post-?op|pre-?op/.test(words)) return "OPERATION";
  return /\b(after|before|into|prior to|following|ahead of|of|from)$/.test(words) ? "FOLLOWING" : undefined;
}

export function directionOf(words: string): Direction {
  if (
    /\b(ago|before(hand)?|prior|earlier|previous(ly)?|preceding|ahead of|in advance|pta|pre-?\w*op\w*|back|eve of)\b/.test(
      words,
    )
  )
    return -1;
  if (/\b(after(wards?)?|later|following|next|coming|into|thereafter|post\w*|from now)\b/.test(words)) return 1;
  return /\b(last|past)\b(?! \w+ of)/.test(words) ? -1 : undefined;
}
