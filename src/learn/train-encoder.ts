import { ROW_WIDTH, type Settings } from "../encoder/manifest";
import { WordTokenizer } from "../encoder/tokenizer";
import { SHAPE_COUNT } from "../extract/document";
import { ATTRIBUTE_HEAD_SIZES, pairHeadSizes, TAG_COUNT } from "../extract/heads";
import { markerCount } from "../extract/markers";
import { PAIR_SHAPE } from "../extract/pair-rows";
import { SECTIONS } from "../extract/sections";
import { augmenter, type SwapPools } from "./augment";
import { buildExample, type Example, type LabelledNote } from "./example";
import { runTrainer } from "./python";
import { Random } from "./random";

export interface Recipe {
  out: string;
  epochs: number;
  learningRate: number;
  /** A step is taken once its notes reach this many tokens. */
  batchTokens: number;
  seed: number;
  flip: boolean;
  augment: boolean;
  maxPairs?: number;
  /** A checkpoint to start from in place of the pretrained encoder. */
  from?: string;
}

/** Fits the encoder and its heads, and writes them to `recipe.out` as ONNX. */
export async function trainEncoder(notes: readonly LabelledNote[], settings: Settings, recipe: Recipe, pools: SwapPools): Promise<void> {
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
    let [examples, tokens, seen]: [Example[], number, number] = [[], 0, 0];
    const total = recipe.epochs * notes.length;
    for (let epoch = 0; epoch < recipe.epochs; epoch++) {
      for (const note of random.shuffle(notes)) {
        const example = buildExample(augment(note), { ...recipe, settings, tokenizer, random });
        examples.push(example);
        for (const { text } of example.windows) tokens += text.length / ROW_WIDTH;
        if (++seen < total && tokens < recipe.batchTokens) continue;
        yield { progress: (seen - examples.length / 2) / total, examples };
        [examples, tokens] = [[], 0];
      }
    }
  }

  await runTrainer("fit", batches());
  await runTrainer("export", [job]);
}
