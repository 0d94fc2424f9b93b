import { happened, type Mention } from "../note/note";
import { argmax, ATTRIBUTE_HEAD_SIZES, ATTRIBUTE_HEADS, rounded, softmax, splitHeads } from "./heads";

type Heads = typeof ATTRIBUTE_HEADS;

/** Where none of these is clear alone, together they may still say that an event is not history. */
const PRESENT_PHASES = ["RECENT", "STAY", "NOW"] as const;
const CLEAR_PHASE = 0.7;

/** Fills in the attributes that a mention came without. A time's anchor waits until its words have been read. */
export function fillAttributes(mention: Mention, logits: Float32Array): void {
  const heads = splitHeads(logits, ATTRIBUTE_HEAD_SIZES);
  const choose = <Name extends keyof Heads>(name: Name): Heads[Name][number] =>
    ATTRIBUTE_HEADS[name][argmax(heads[name])];
  if (mention.kind === "TIME") {
    if (mention.type !== "DATE" && mention.type !== "TIME") return;
    mention.section ??= choose("section");
    mention.today ??= choose("today") || undefined;
    return;
  }
  mention.polarity ??= choose("polarity");
  mention.modality ??= choose("modality");
  mention.experiencer ??= choose("experiencer");
  if (!happened(mention)) return;
  mention.repeat ??= choose("repeat") || undefined;
  if (mention.phase) return;
  const chances = softmax(heads.phase);
  const [best, present] = [
    Math.max(...chances),
    PRESENT_PHASES.reduce((sum, phase) => sum + chances[ATTRIBUTE_HEADS.phase.indexOf(phase)], 0),
  ];
  const isPooled = best < CLEAR_PHASE && present > best;
  mention.phase = isPooled ? "PRESENT" : choose("phase");
  mention.phaseConfidence = rounded(isPooled ? present : best);
}
