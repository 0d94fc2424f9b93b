import { firstIndex } from "./collections";
import type { Span } from "./note";

const ABBREVIATION =
  /(?:\b(?:dr|mr|mrs|ms|vs|st|approx|fig|figs|no|jan|feb|aug|sept?|oct|nov|dec|[ec])|\.[a-z]|(?:^|\n)\s*\d{1,2})$/i;
const LIST_ITEM_OR_HEADING = /^(?:[-*•#>]|\d{1,2}[.)]\s|[A-Za-z][\w/& ]{0,30}:)/;

// Hard wrapping fills a line before it breaks it, so a shorter line ended because its writer ended it.
const WRAPPED_LINE_LENGTH = 50;

/** The offsets at which sentences start. A line break ends a sentence unless it looks like hard wrapping. */
export function sentenceStarts(text: string): number[] {
  const starts = [0];
  let lineStart = 0;
  for (const { 0: gap, index } of text.matchAll(/[.!?]["')]?(?:\s+|,\s*)|\n\s*/g)) {
    const next = index + gap.length;
    const breaks = gap.split("\n").length - 1;
    const listed = breaks > 0 && LIST_ITEM_OR_HEADING.test(text.slice(next, next + 34));
    const before = text.slice(Math.max(index - 8, 0), index);
    const ends =
      gap[0] === "\n"
        ? index - lineStart < WRAPPED_LINE_LENGTH || /:\s*$/.test(before)
        : gap[0] !== "." || !ABBREVIATION.test(before);
    if (ends || listed || breaks > 1) starts.push(next);
    if (breaks) lineStart = next;
  }
  return starts;
}

const LONGEST_REACH = 300;

/** Finds the sentence around a span, or as much of one that runs on as a reader would want. */
export function sentenceFinder(text: string): (span: Span) => Span {
  let starts: number[] | undefined;
  return (span) => {
    starts ??= sentenceStarts(text);
    let start = Math.max(starts[firstIndex(starts, (each) => each > span.start) - 1], span.start - LONGEST_REACH);
    let end = Math.min(starts[firstIndex(starts, (each) => each >= span.end)] ?? text.length, span.end + LONGEST_REACH);
    while (start < span.start && /[\s\uDC00-\uDFFF]/.test(text[start])) start++;
    while (end > span.end && /[\s\uD800-\uDBFF]/.test(text[end - 1])) end--;
    return { start, end };
  };
}
