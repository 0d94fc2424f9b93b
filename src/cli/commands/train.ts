import { join } from "node:path";
import { ENCODING_VERSION, settingsSchema } from "../../encoder/manifest";
import { readVocabulary } from "../../formats/vocabulary";
import { train } from "../../learn/train";
import type { Recipe } from "../../learn/train-encoder";
import { badInput } from "../../note/errors";
import { parseWith } from "../../note/parse-note";
import { readCorpus } from "../input";
import { LEXICON } from "../paths";
import { plural, say } from "../terminal";

interface Flags extends Omit<Recipe, "learningRate"> {
  learningRate: string;
  dev?: string[];
  coarse?: string[];
  pairsOnly?: string[];
}

const POOLS = ["drugs", "problems", "procedures", "tests"];

export async function run(paths: string[], flags: Flags): Promise<void> {
  const settings = parseWith(settingsSchema.omit({ relations: true }), { ...flags, encoding: ENCODING_VERSION });
  const learningRate = Number(flags.learningRate);
  if (!(learningRate > 0 && learningRate < 1))
    throw badInput("--learning-rate must be a number between 0 and 1, such as 2e-5.");
  const notes = [
    ...(await readCorpus(paths)),
    ...(await readCorpus(flags.coarse)).map((note) => ({ ...note, coarse: true })),
    ...(await readCorpus(flags.pairsOnly)).map((note) => ({ ...note, pairsOnly: true })),
  ];
  const pools = await Promise.all(
    POOLS.map(async (pool) =>
      (await readVocabulary([join(LEXICON, `${pool}.csv`)])).flatMap(({ name, synonyms }) => [name, ...synonyms]),
    ),
  );
  say(`Training on ${plural(notes.length, "note")}.`);
  await train({ train: notes, dev: await readCorpus(flags.dev) }, settings, { ...flags, learningRate }, pools);
  say(`Done. Use it with --models ${flags.out}; checkpoint.pt there is not needed for that.`);
}
