import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InferenceSession, Tensor } from "onnxruntime-node";
import { ROW_WIDTH } from "../src/encoder/manifest";
import { linkCandidates } from "../src/extract/candidates";
import { readDocument } from "../src/extract/document";
import type { Model } from "../src/extract/model";
import { readMentions } from "../src/extract/read-mentions";
import { scorePairs } from "../src/extract/score-pairs";
import { bracketPair } from "../src/extract/windows";
import { interpreter } from "../src/learn/python";
import { chunks } from "../src/note/collections";
import type { Note } from "../src/note/note";
import { CACHE, compare, timed } from "./measure";

const SAMPLE_EVERY = 150;
const BATCH = 4;

/** One thread each. Our time includes reading the text, which in the product the tagger has already paid for. */
export async function benchRelations(notes: Note[], model: Model): Promise<void> {
  const perPair: Model = { ...model, manifest: { ...model.manifest, layout: "per-pair", maxTokens: 512 } };
  const inputs: number[][] = [];
  let [pairCount, packedMs, perPairMs] = [0, 0, 0];
  for (const { text } of notes) {
    const started = performance.now();
    const reading = await readMentions(readDocument(text, model.tokenizer), undefined, model);
    const pairs = linkCandidates(reading.placed);
    await scorePairs(reading, pairs, model);
    packedMs += performance.now() - started;
    const sample = pairs.filter(() => pairCount++ % SAMPLE_EVERY === 0);
    perPairMs += await timed(() => scorePairs(reading, sample, perPair));
    // The shipped encoder has BERT's vocabulary.
    for (const pair of sample)
      inputs.push(
        bracketPair(reading.document, ...pair, perPair.manifest).text.filter((_, at) => at % ROW_WIDTH === 0),
      );
  }

  const file = join(CACHE, "bert-base.onnx");
  if (!existsSync(file)) execFileSync(await interpreter(), ["bench/bert_base.py", file], { stdio: "ignore" });
  const bert = await InferenceSession.create(file, { intraOpNumThreads: 1 });
  const bertMs = await timed(async () => {
    for (const batch of chunks(
      inputs.toSorted((a, b) => b.length - a.length),
      BATCH,
    )) {
      const padded = batch.flatMap((ids) => batch[0].map((_, at) => BigInt(ids[at] ?? 0)));
      await bert.run({ ids: new Tensor("int64", padded, [batch.length, batch[0].length]) });
    }
  });
  const what = `Relations, each of ${pairCount} candidate pairs`;
  compare(what, packedMs / pairCount, `BERT-base, fp32, per pair (${inputs.length} sampled)`, bertMs / inputs.length);
  compare(what, packedMs / pairCount, "our int8 encoder, per pair", perPairMs / inputs.length);
}
