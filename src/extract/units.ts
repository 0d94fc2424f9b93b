import type { Word } from "./document";

/** Words that are tagged as one: the parts of 7/10 or 2022-05-03 are all a time, or none is. */
export interface Unit {
  words: Word[];
  /** Where the form alone settles it. */
  is?: "DATE" | "SCORE";
}

const NUMBER = /\d\d?-[A-Za-z]{3}-\d{2,4}|\d{1,4}([-.])\d\d?\1\d{1,4}(?![/\d])(?:T\d\d:\d\d)?|\d+(?:[/:]\d+)+/y;
const WHOLE_DATE = /^((19|2[01])\d\d[-/][01]?\d[-/][0-3]?\d(T.*)?|[0-3]?\d[-/][0-3]?\d[-/](19|2[01])\d\d)$/;
/** A scale's name beside a mark out of its maximum. */
const SCORE = /\b(pain:? (\d|10)\/10|(strength|power|motor):? [0-5]\/5|murmur:? [1-6]\/6)$/i;

export function units(text: string, words: readonly Word[]): Unit[] {
  const found: Unit[] = [];
  let end = 0;
  for (const word of words) {
    if (word.start < end) {
      found.at(-1)!.words.push(word);
      continue;
    }
    NUMBER.lastIndex = word.start;
    const number = NUMBER.exec(text)?.[0] ?? "";
    end = word.start + number.length;
    const isScore = number && SCORE.test(text.slice(Math.max(word.start - 12, 0), end));
    found.push({ words: [word], is: isScore ? "SCORE" : WHOLE_DATE.test(number) ? "DATE" : undefined });
  }
  return found;
}
