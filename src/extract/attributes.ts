import { happened, type Mention } from "../note/note";
import { argmax, ATTRIBUTE_HEAD_SIZES, ATTRIBUTE_HEADS, rounded, softmax, splitHeads } from "./heads";

type Heads = typeof ATTRIBUTE_HEADS;

/** Fills in the attributes that a mention came without. A time's anchor waits until its words have been read. */
export function fillAttributes(mention: Mention, logits: Float32Array): void {
  const heads = splitHeads(logits, ATTRIBUTE_HEAD_SIZES);
  const choose = <Name extends keyof Heads>(name: Name): Heads[Name][number] => ATTRIBUTE_HEADS[name][argmax(heads[name])];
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
  mention.phase = choose("phase");
  mention.phaseConfidence = rounded(Math.max(...softmax(heads.phase)));
}
