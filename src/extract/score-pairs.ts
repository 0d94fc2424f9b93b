import { chunks } from "../note/collections";
import type { Pair } from "./candidates";
import { pairHeadSizes, splitHeads } from "./heads";
import type { Model } from "./model";
import { PAIR_WIDTH, pairEncoder } from "./pair-rows";
import { mentionStates, stack, type Reading } from "./read-mentions";
import { bracketPair } from "./windows";

export type PairScores = Record<keyof ReturnType<typeof pairHeadSizes>, Float32Array>;

/** BTR-CE: the logits of each pair, from packed markers or, in the paper's layout, from one pass for each pair. */
export async function scorePairs(
  reading: Reading,
  pairs: readonly Pair[],
  { manifest, network }: Model,
): Promise<PairScores[]> {
  const [encode, sizes] = [pairEncoder(reading.document, reading.placed, manifest), pairHeadSizes(manifest)];
  const scores: PairScores[] = [];
  for (const batch of chunks(pairs, network.pairsToACall)) {
    const rows = encode(batch);
    let inputs = reading;
    if (manifest.layout === "per-pair") {
      const outputs = [];
      for (const pair of batch) {
        const { text, mentions } = bracketPair(reading.document, ...pair, manifest);
        outputs.push(await network.mentions(mentionStates(mentions, (await network.text(text)).states)));
      }
      inputs = { ...reading, ...stack(outputs) };
    }
    const labels = await network.pairs(inputs, rows, PAIR_WIDTH);
    for (let row = 0; row < batch.length; row++) scores.push(splitHeads(labels.rows(row), sizes));
  }
  return scores;
}
