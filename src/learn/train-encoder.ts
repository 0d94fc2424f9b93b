import { ROW_WIDTH, type Settings } from "../encoder/manifest";
import { WordTokenizer } from "../encoder/tokenizer";
import { SHAPE_COUNT } from "../extract/document";
import { ATTRIBUTE_HEAD_SIZES, pairHeadSizes, TAG_COUNT } from "../extract/heads";
import { markerCount } from "../extract/markers";
import { PAIR_SHAPE } from "../extract/pair-rows";
import { SECTIONS } from "../extract/sections";
import { chunks } from "../note/collections";
import { augmenter, joinSnippets, type SwapPools } from "./augment";
import { buildExamples, type Example, type LabelledNote } from "./example";
import { runTrainer } from "./python";
import { Random } from "./random";

export interface Recipe {
  out: string;
  epochs: number;
  learningRate: number;
  /** A step is taken once its notes reach this many tokens. */
  batchTokens: number;
  /** Or this many examples, where that is given. */
  batchExamples?: number;
  seed: number;
  flip: boolean;
  augment: boolean;
  givenPairsOnly: boolean;
}

/** The pairs of this many notes are shuffled together. */
const NOTES_MIXED = 32;

/** Fits the encoder and its heads, and writes them to `recipe.out` as ONNX. */
export async function trainEncoder(
  notes: readonly LabelledNote[],
  settings: Settings,
  recipe: Recipe,
  pools: SwapPools,
): Promise<void> {
  const job = {
    ...recipe,
    encoder: settings.encoder,
    sizes: {
      embeddings: [SHAPE_COUNT, SECTIONS.length, markerCount(settings.markers)],
      tags: TAG_COUNT,
      attributes: Object.values(ATTRIBUTE_HEAD_SIZES),
      pairs: Object.values(pairHeadSizes(settings)),
      ...PAIR_SHAPE,
    },
  };
  await runTrainer("tokenizer", [job]);
  const tokenizer = new WordTokenizer(recipe.out);
  const random = new Random(recipe.seed);
  const augment = recipe.augment ? augmenter(pools, random) : (note: LabelledNote): LabelledNote => note;

  function* batches(): Generator<unknown> {
    yield job;
    let [batch, tokens, seen]: [Example[], number, number] = [[], 0, 0];
    const total = recipe.epochs * notes.length;
    for (let epoch = 0; epoch < recipe.epochs; epoch++) {
      for (const some of chunks(random.shuffle(notes), NOTES_MIXED)) {
        const examples = random.shuffle(
          (recipe.augment ? joinSnippets(some, random) : some).flatMap((note) =>
            buildExamples(augment(note), { ...recipe, settings, tokenizer }),
          ),
        );
        for (const [index, example] of examples.entries()) {
          batch.push(example);
          for (const { text } of example.windows) tokens += text.length / ROW_WIDTH;
          const isLast = seen + some.length === total && index === examples.length - 1;
          const isFull = recipe.batchExamples ? batch.length >= recipe.batchExamples : tokens >= recipe.batchTokens;
          if (!isFull && !isLast) continue;
          yield { progress: (seen + (some.length * (index + 0.5)) / examples.length) / total, examples: batch };
          [batch, tokens] = [[], 0];
        }
        seen += some.length;
      }
    }
  }

  await runTrainer("fit", batches());
  await runTrainer("export", [job]);
}
