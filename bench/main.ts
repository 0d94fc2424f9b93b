// npm run bench -- [--notes FILE] [--patients N] [--only relations,ingestion,embedded,neo4j] [--prepare]
import { once } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { readEnvironment } from "../src/cli/environment";
import { SHIPPED_MODELS } from "../src/encoder/manifest";
import { loadModel } from "../src/extract/model";
import { NoteFiles } from "../src/formats/read-notes";
import type { Note } from "../src/note/note";
import { benchEmbedded } from "./embedded";
import { benchIngestion } from "./ingestion";
import { CACHE, launch, printed } from "./measure";
import { benchNeo4j } from "./neo4j";
import { benchRelations } from "./relations";
import { fillStore } from "./synthetic";

const { values } = parseArgs({
  options: {
    notes: { type: "string", default: "models/corpus/test" },
    patients: { type: "string", default: "100000" },
    only: { type: "string", default: "relations,ingestion,embedded,neo4j" },
    prepare: { type: "boolean", default: false },
  },
});

async function withNeo4j(patients: number): Promise<void> {
  const neo4j = launch([
    "scripts/neo4j.mjs",
    "--port",
    "17687",
    "--data",
    join(CACHE, `neo4j-${patients}`),
    "--memory",
    "3g",
  ]);
  try {
    const env = Object.fromEntries(
      (await printed(neo4j, /NEO4J_.*/)).split(" ").map((setting) => setting.split("=")),
    ) as NodeJS.ProcessEnv;
    await fillStore({ data: CACHE, neo4j: readEnvironment(env).neo4j }, patients);
    if (!values.prepare) await benchNeo4j(env, patients);
  } finally {
    neo4j.kill();
    await once(neo4j, "exit");
  }
}

async function main(): Promise<void> {
  rmSync(join(CACHE, "scratch"), { recursive: true, force: true });
  mkdirSync(join(CACHE, "scratch"), { recursive: true });
  const [patients, notes, model] = [Number(values.patients), [] as Note[], await loadModel(SHIPPED_MODELS, "cpu")];
  for await (const entry of new NoteFiles([values.notes])) if ("note" in entry) notes.push(entry.note);
  const wants = (part: string): boolean => values.only.split(",").includes(part);
  console.log(
    `${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.version}\n\n| Work | Chartline | Baseline | Ratio |\n|---|---|---|---|`,
  );

  if (wants("relations") && !values.prepare)
    await benchRelations(
      notes.filter((_, index) => index % Math.ceil(notes.length / 30) === 0),
      model,
    );
  if (wants("ingestion") && !values.prepare) await benchIngestion(notes, model);
  if (wants("embedded")) {
    const data = join(CACHE, `embedded-${patients}`);
    await fillStore({ data }, patients);
    if (!values.prepare) await benchEmbedded(data, patients, notes);
  }
  if (wants("neo4j")) await withNeo4j(patients);
}

void main();
