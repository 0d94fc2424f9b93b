// npm run bench -- [--notes FILE] [--patients N] [--only PART,PART] [--device DEVICE] [--prepare]
import { mkdirSync, rmSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { readEnvironment } from "../src/cli/environment";
import type { Device } from "../src/encoder/device";
import { SHIPPED_MODELS } from "../src/encoder/manifest";
import { loadModel } from "../src/extract/model";
import { NoteFiles } from "../src/formats/read-notes";
import type { Note } from "../src/note/note";
import { benchAgreement } from "./agreement";
import { benchEmbedded } from "./embedded";
import { printFeatures, timeFeatures } from "./features";
import { benchIngestion, benchLongRun } from "./ingestion";
import { CACHE, launch, printed, scratch, serve, stop } from "./measure";
import { benchNeo4j } from "./neo4j";
import { benchRelations } from "./relations";
import { fillStore } from "./synthetic";
import { benchWorkers } from "./workers";

const { values } = parseArgs({
  options: {
    notes: { type: "string", default: "models/corpus/test" },
    patients: { type: "string", default: "100000" },
    only: { type: "string", default: "relations,ingestion,long,workers,agreement,embedded,neo4j" },
    device: { type: "string", default: "cpu" },
    prepare: { type: "boolean", default: false },
  },
});

async function withNeo4j(data: string, work: (env: NodeJS.ProcessEnv) => Promise<void>): Promise<void> {
  const neo4j = launch(["scripts/neo4j.mjs", "--port", "17687", "--data", data, "--memory", "3g"]);
  try {
    const settings = (await printed(neo4j, /NEO4J_.*/)).split(" ");
    await work(Object.fromEntries(settings.map((setting) => setting.split("="))) as NodeJS.ProcessEnv);
  } finally {
    await stop(neo4j);
  }
}

async function main(): Promise<void> {
  process.env.CHARTLINE_DEVICE = values.device;
  rmSync(join(CACHE, "scratch"), { recursive: true, force: true });
  mkdirSync(join(CACHE, "scratch"), { recursive: true });
  const [patients, notes, model] = [Number(values.patients), [] as Note[], await loadModel(SHIPPED_MODELS, "cpu")];
  for await (const entry of new NoteFiles([values.notes])) if ("note" in entry) notes.push(entry.note);
  const sample = (size: number): Note[] => notes.filter((_, index) => index % Math.ceil(notes.length / size) === 0);
  const wants = (part: string): boolean => values.only.split(",").includes(part);
  console.log(
    `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}\n\n| Work | Chartline | Baseline | Ratio |\n|---|---|---|---|`,
  );

  if (!values.prepare) {
    if (wants("relations")) await benchRelations(sample(30), model);
    if (wants("ingestion")) await benchIngestion(notes, model);
    if (wants("long")) await benchLongRun(notes);
    if (wants("workers")) await withNeo4j(scratch(), (env) => benchWorkers(notes, env));
    if (wants("agreement")) await benchAgreement(sample(60), model, values.device as Device);
  }
  const features: Parameters<typeof printFeatures>[0] = {};
  if (wants("embedded")) {
    const data = join(CACHE, `embedded-${patients}`);
    await fillStore({ data }, patients);
    if (!values.prepare) {
      await benchEmbedded(data, notes);
      features.Embedded = await timeFeatures(await serve(data));
    }
  }
  if (wants("neo4j"))
    await withNeo4j(join(CACHE, `neo4j-${patients}`), async (env) => {
      await fillStore({ data: CACHE, neo4j: readEnvironment(env).neo4j }, patients);
      if (values.prepare) return;
      await benchNeo4j(env, patients);
      features.Neo4j = await timeFeatures(await serve(scratch(), env));
    });
  printFeatures(features);
}

void main();
