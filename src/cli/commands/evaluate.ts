import { SHIPPED_MODELS } from "../../encoder/manifest";
import { loadModel } from "../../extract/model";
import { evaluate } from "../../learn/evaluate";
import { readCorpus } from "../input";
import type { ModelFlags, OutputFormat } from "../options";
import { printRows } from "../rows";

export async function run(
  paths: string[],
  { models = SHIPPED_MODELS, device, format }: ModelFlags & { format: OutputFormat },
): Promise<void> {
  const scores = await evaluate(await readCorpus(paths), await loadModel(models, device));
  await printRows(
    scores.map(({ measure, score, count }) => ({ measure, score, count })),
    format,
  );
}
