import { SHIPPED_MODELS } from "../src/encoder/manifest";
import type { Backend, Device } from "../src/encoder/device";
import { extract } from "../src/extract/extract";
import { loadModel, type Model } from "../src/extract/model";
import { byId, type Note } from "../src/note/note";

type Labels = Record<"mentions" | "links", Set<string>>;

async function labelsOf(notes: Note[], model: Model): Promise<Labels> {
  const labels: Labels = { mentions: new Set(), links: new Set() };
  const read = async ({ id, patientId, date, text }: Note): Promise<void> => {
    const { mentions, links } = await extract({ id, patientId, date, text }, model, { dayFirst: false });
    const named = byId(mentions);
    for (const mention of mentions) {
      const said =
        mention.kind === "TIME" ? [mention.value] : [mention.polarity, mention.modality, mention.experiencer];
      labels.mentions.add([id, mention.start, mention.end, mention.type, ...said].join());
    }
    for (const { from, to, relation, detail } of links)
      labels.links.add([id, named.get(from)!.start, named.get(to)!.start, relation, detail].join());
  };
  await Promise.all(notes.map(read));
  return labels;
}

/** The share of one's mentions and links that the other has too, with every label the same. */
function compareLabels(what: string, ours: Labels, baseline: string, theirs: Labels): void {
  const [mentions, links] = (["mentions", "links"] as const).map((kind) =>
    ((100 * [...theirs[kind]].filter((label) => ours[kind].has(label)).length) / theirs[kind].size).toFixed(2),
  );
  console.log(`| ${what} | ${mentions}% of mentions, ${links}% of links | ${baseline} | |`);
}

/** Without a card, the CPU runs the GPU's graphs. */
export async function benchAgreement(notes: Note[], int8: Model, device: Device): Promise<void> {
  const on = async (backend: Backend | Device): Promise<Labels> =>
    labelsOf(notes, await loadModel(SHIPPED_MODELS, backend));
  const found = await on(device === "cpu" ? { device, precision: "half" } : device);
  const what = `Labels of ${notes.length} notes from the GPU's graphs, on ${device}`;
  compareLabels(what, found, "fp32 on the CPU", await on({ device: "cpu", precision: "float" }));
  compareLabels(what, found, "int8 on the CPU", await labelsOf(notes, int8));
}
