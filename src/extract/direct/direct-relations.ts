import { obtain } from "../../note/collections";
import { wordsOf, type Relation } from "../../note/note";
import type { Pair } from "../candidates";
import type { Reading } from "../read-mentions";
import type { DirectClassifier, Features } from "./classifier";
import { directFeatures } from "./features";
import { analyse, stretchOf, type Item } from "./sentence";

type Located = Pick<Reading, "document" | "placed">;

const FARTHEST_WORDS = 60;
const DOSING = /^(b\.?i\.?d|t\.?i\.?d|q\.?i\.?d|p\.?r\.?n|q\.? ?(\d|d\b|h|am|pm|o\.?d)|as needed)/;

export const isDirectCandidate = ([event, time]: Pair): boolean =>
  event.mention.kind === "EVENT" &&
  time.mention.kind === "TIME" &&
  event.sentence === time.sentence &&
  Math.abs(event.firstWord - time.firstWord) <= FARTHEST_WORDS;

/** The paper's two post-processing rules: a problem has no dosing frequency, and no relation crosses "where". */
export function isRuledOut({ document }: Located, [event, time]: Pair): boolean {
  if (event.mention.type === "PROBLEM" && time.mention.type === "FREQUENCY" && DOSING.test(time.words)) return true;
  const between = {
    start: Math.min(event.mention.end, time.mention.end),
    end: Math.max(event.mention.start, time.mention.start),
  };
  return /\bwhere\b/i.test(wordsOf(document.text, between));
}

/** Builds the features of candidate pairs, analysing each sentence once. */
export function featureReader({ document, placed }: Located): (pair: Pair, chances?: readonly number[]) => Features {
  const analysed = new Map<string, Item[]>();
  return (pair, chances) => {
    const stretch = stretchOf(document, pair);
    const items = obtain(analysed, stretch.join(), () => analyse(document, placed, ...stretch));
    return directFeatures(document, items, pair, chances);
  };
}

/** For each pair, its direct relation if it has one. `chances` are BTR-CE's for the same pairs. */
export function directRelations(
  note: Located,
  pairs: readonly Pair[],
  chances: readonly number[][],
  classifier: DirectClassifier,
): (Relation | undefined)[] {
  const featuresOf = featureReader(note);
  return pairs.map((pair, index) =>
    isDirectCandidate(pair) && !isRuledOut(note, pair)
      ? classifier.classify(featuresOf(pair, chances[index]))
      : undefined,
  );
}
