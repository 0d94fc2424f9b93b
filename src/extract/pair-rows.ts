import type { Settings } from "../encoder/manifest";
import { firstIndex } from "../note/collections";
import type { Pair } from "./candidates";
import type { Document, Placed } from "./document";

const STEPS = [0, 1, 2, 3, 4, 6, 9, 14, 22, 40];
const FEATURE_VALUES = 2 * STEPS.length;
const FEATURES = 6;
const [MARGIN, BETWEEN] = [5, 18];

export const PAIR_SHAPE = { features: FEATURES, featureValues: FEATURES * FEATURE_VALUES, slots: 2 * MARGIN + BETWEEN };

/** Rows of [subject, object, ...features, ...slots], flattened. A slot is a token's index plus one, or 0 for none. */
export type PairRows = number[];
export const PAIR_WIDTH = 2 + FEATURES + PAIR_SHAPE.slots;

/**
 * Tells the pair head how two mentions lie, and which tokens lead into, join and follow them. In the per-pair layout
 * the encoder has read the two together, so the head gets only their own two rows.
 */
export function pairEncoder(
  { tokens }: Document,
  placed: readonly Placed[],
  { layout }: Settings,
): (pairs: readonly Pair[]) => PairRows {
  const timesBefore = [0];
  for (const { mention, index } of placed) timesBefore.push(timesBefore[index] + Number(mention.kind === "TIME"));
  return (pairs) => {
    const rows: PairRows = [];
    const addSlots = (from: number, count: number, low: number, high: number): void => {
      for (let token = from; token < from + count; token++) rows.push(token >= low && token < high ? token + 1 : 0);
    };
    for (const [number, [subject, object]] of pairs.entries()) {
      if (layout === "per-pair") {
        rows.push(2 * number, 2 * number + 1, ...new Array<number>(PAIR_WIDTH - 2).fill(0));
        continue;
      }
      const reversed = subject.index > object.index;
      const [a, b] = reversed ? [object, subject] : [subject, object];
      const distances = [
        b.index - a.index - 1,
        b.firstToken - a.lastToken - 1,
        b.sentence - a.sentence,
        b.line - a.line,
        timesBefore[b.index] - timesBefore[a.index + 1],
        Number(a.words === b.words),
      ];
      rows.push(subject.index, object.index);
      for (const [feature, distance] of distances.entries()) {
        const step = firstIndex(STEPS, (least) => least > Math.max(distance, 0)) - 1;
        rows.push(feature * FEATURE_VALUES + 2 * step + Number(reversed));
      }
      const middle = Math.ceil((a.lastToken + 1 + b.firstToken) / 2);
      addSlots(a.firstToken - MARGIN, MARGIN, 0, tokens.length);
      addSlots(a.lastToken + 1, BETWEEN / 2, 0, middle);
      addSlots(b.firstToken - BETWEEN / 2, BETWEEN / 2, middle, tokens.length);
      addSlots(b.lastToken + 1, MARGIN, 0, tokens.length);
    }
    return rows;
  };
}
