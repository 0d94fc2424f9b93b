import { orient } from "../extract/candidates";
import { readDocument } from "../extract/document";
import { argmax } from "../extract/heads";
import type { Model } from "../extract/model";
import { readMentions } from "../extract/read-mentions";
import { scorePairs } from "../extract/score-pairs";
import { maxBy } from "../note/collections";
import { inverse, type Label, type Note } from "../note/note";
import { Tallies } from "./tally";
import { GoldLinks } from "./targets";

const STEPS = [0, 0.5, -0.5, 1, -1];

/** The bias for each relation that gives the best macro F1 on the given pairs of held-out notes. */
export async function tuneRelationBias(notes: readonly Note[], model: Model): Promise<number[]> {
  const { relations } = model.manifest;
  const answers: { logits: Float32Array; gold: Label; reversed: boolean }[] = [];
  for (const note of notes) {
    const reading = await readMentions(readDocument(note.text, model.tokenizer), note.mentions, model);
    const [gold, placed] = [new GoldLinks(note), new Map(reading.placed.map((each) => [each.mention.id, each]))];
    const pairs = (note.links ?? [])
      .filter(({ relation }) => relation)
      .map(({ from, to }) => orient(placed.get(from)!, placed.get(to)!));
    for (const [index, { relation: logits }] of (await scorePairs(reading, pairs, model)).entries()) {
      answers.push({
        logits,
        gold: gold.statedLink(pairs[index])!.relation!,
        reversed: pairs[index][0].index > pairs[index][1].index,
      });
    }
  }
  const score = (bias: number[]): number => {
    const tallies = new Tallies();
    for (const { logits, gold, reversed } of answers) {
      const labels = [gold, relations[argmax(logits.map((logit, label) => logit + bias[label]))]].map((label) =>
        reversed ? inverse(label) : label,
      );
      tallies.compareLabels("label", labels[0], labels[1]);
    }
    return tallies.macroF1("label");
  };
  return relations.reduce(
    (bias, _, label) =>
      maxBy(
        STEPS.map((step) => bias.with(label, step)),
        score,
      )!,
    relations.map(() => 0),
  );
}
