import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeManifest, type Settings } from "../encoder/manifest";
import { DIRECT_FILE } from "../extract/direct/classifier";
import { loadModel } from "../extract/model";
import { badInput } from "../note/errors";
import { RELATIONS, TIMEML_RELATIONS } from "../note/note";
import type { SwapPools } from "./augment";
import type { LabelledNote } from "./example";
import { trainDirect } from "./train-direct";
import { trainEncoder, type Recipe } from "./train-encoder";
import { tuneRelationBias } from "./tune-bias";

export interface Corpus {
  train: LabelledNote[];
  /** Tunes the bias of each relation. */
  dev: LabelledNote[];
}

/** Fits both papers' systems, and leaves a folder that `--models` accepts. */
export async function train(
  corpus: Corpus,
  choices: Omit<Settings, "relations">,
  recipe: Recipe,
  pools: SwapPools,
): Promise<void> {
  const used = new Set(corpus.train.flatMap(({ links = [] }) => links.map(({ relation }) => relation)));
  if (![...used].some(Boolean)) throw badInput("The corpus has no labelled links to learn from.");
  // Pairs are turned to put the event, or the earlier mention, first, so each label needs its inverse.
  const timeml = TIMEML_RELATIONS.some((label) => used.has(label));
  const relations = timeml
    ? [...RELATIONS.filter((label) => label !== "OVERLAP" || used.has(label)), ...TIMEML_RELATIONS]
    : [...RELATIONS];
  const settings = { ...choices, relations, relationBias: relations.map(() => 0) };
  await trainEncoder(corpus.train, settings, recipe, pools);

  const directFile = join(recipe.out, DIRECT_FILE);
  writeFileSync(directFile, "[]");
  writeManifest(recipe.out, settings);
  const model = await loadModel(recipe.out, "cpu");
  await trainDirect(
    corpus.train.filter(({ coarse, pairsOnly }) => !coarse && !pairsOnly),
    model,
    directFile,
  );
  writeManifest(recipe.out, { ...settings, relationBias: await tuneRelationBias(corpus.dev, model) });
}
