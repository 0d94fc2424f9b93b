import { readFileSync } from "node:fs";
import { join } from "node:path";
import { RELATIONS, type Relation } from "../../note/note";
import { argmax } from "../heads";

export const DIRECT_LABELS = [undefined, ...RELATIONS] as const;
export const DIRECT_FILE = "direct.json";

/** Each feature's name and value. */
export type Features = Map<string, number>;

/** A linear SVM, one label against the rest: a weight for each label and feature. */
export class DirectClassifier {
  constructor(private readonly weights: ReadonlyMap<string, readonly number[]>) {}

  static load(folder: string): DirectClassifier {
    return new DirectClassifier(
      new Map(JSON.parse(readFileSync(join(folder, DIRECT_FILE), "utf8")) as [string, number[]][]),
    );
  }

  classify(features: Features): Relation | undefined {
    const margins = DIRECT_LABELS.map(() => 0);
    for (const [name, value] of features)
      this.weights.get(name)?.forEach((weight, label) => (margins[label] += weight * value));
    return DIRECT_LABELS[argmax(margins)];
  }
}
