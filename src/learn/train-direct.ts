import { DIRECT_LABELS } from "../extract/direct/classifier";
import { featureReader } from "../extract/direct/direct-relations";
import { readDocument } from "../extract/document";
import { softmax } from "../extract/heads";
import type { Model } from "../extract/model";
import { readMentions } from "../extract/read-mentions";
import { scorePairs } from "../extract/score-pairs";
import { isTime, type Note } from "../note/note";
import { directExamples } from "./direct-examples";
import { runTrainer } from "./python";

const COST = 0.02;

/** Fits the direct-relation SVM. BTR-CE's chances join its features only in the packed layout, where they are cheap. */
export async function trainDirect(notes: readonly Note[], model: Model, file: string): Promise<void> {
  const rows: unknown[] = [];
  for (const note of notes.filter(({ mentions }) => mentions?.some(isTime))) {
    const reading = await readMentions(readDocument(note.text, model.tokenizer), note.mentions, model);
    const examples = directExamples(note, reading);
    const scores =
      model.manifest.layout === "packed"
        ? await scorePairs(
            reading,
            examples.map(({ pair }) => pair),
            model,
          )
        : [];
    const featuresOf = featureReader(reading);
    for (const [index, { pair, relation }] of examples.entries()) {
      const features = featuresOf(pair, scores[index] && softmax(scores[index].link));
      rows.push({ features: Object.fromEntries(features), label: DIRECT_LABELS.indexOf(relation) });
    }
  }
  await runTrainer("svm", [{ file, cost: COST, labels: DIRECT_LABELS.length }, ...rows]);
}
