import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { readDocument } from "../src/extract/document";
import { extract } from "../src/extract/extract";
import type { Model } from "../src/extract/model";
import { planWindows, textRows } from "../src/extract/windows";
import type { Note } from "../src/note/note";
import { command, compare, fileOf, report, scratch, serve, timed } from "./measure";

const SAMPLE_EVERY = 5;

/** What the encoder would need for all of the notes if every core did nothing else, from a sample on one thread. */
async function encoderCosts(notes: Note[], model: Model): Promise<{ floorMs: number; encoderMs: number }> {
  const sample = notes.filter((_, index) => index % SAMPLE_EVERY === 0);
  const size = (some: Note[]): number =>
    some.reduce((sum, { text }) => sum + readDocument(text, model.tokenizer).tokens.length, 0);
  const inside = async (work: (note: Note) => Promise<unknown>): Promise<number> => {
    const before = model.network.graphs.busyMs;
    for (const note of sample) await work(note);
    return ((model.network.graphs.busyMs - before) * size(notes)) / size(sample) / availableParallelism();
  };
  const plainPass = async ({ text }: Note): Promise<void> => {
    const document = readDocument(text, model.tokenizer);
    for (const window of planWindows(document, { ...model.manifest, outerContext: 0 }))
      await model.network.text(textRows(document, window));
  };
  return {
    floorMs: await inside(plainPass),
    encoderMs: await inside(({ id, patientId, date, text }) =>
      extract({ id, patientId, date, text }, model, { dayFirst: false }),
    ),
  };
}

/** The whole command, from its start to its exit. */
export async function benchIngestion(notes: Note[], model: Model): Promise<void> {
  const { floorMs, encoderMs } = await encoderCosts(notes, model);
  const data = scratch();
  const whole = await command(["ingest", fileOf(notes), "--data", data]);
  const what = `\`ingest\` of ${notes.length} notes`;
  compare(what, whole.ms / 1000, "inside the encoder alone", encoderMs / 1000, "s");
  compare(what, whole.ms / 1000, "one plain int8 pass", floorMs / 1000, "s");
  report("Notes ingested", (1000 * notes.length) / whole.ms, "a second");
  report(
    `Stored for a note of ${Math.round(notes.reduce((sum, { text }) => sum + text.length, 0) / notes.length)} characters`,
    statSync(join(data, "chartline.db")).size / notes.length / 1024,
    "KB",
  );

  const tenth = await command(["ingest", fileOf(notes.filter((_, index) => index % 10 === 0)), "--data", scratch()]);
  compare("Ten times the notes", whole.ms / 1000, "a tenth", tenth.ms / 1000, "s");
  compare("Peak memory of all processes", whole.mb, "a tenth", tenth.mb, "MB");
  report("`ingest` again, all unchanged", (await command(["ingest", fileOf(notes), "--data", data])).ms / 1000, "s");
  report("`timeline`", (await command(["timeline", notes[0].patientId, "--data", data])).ms, "ms");
  report(
    "`cohort`",
    (await command(["cohort", "--exposure", "antibiotic", "--outcome", "pain", "--data", data])).ms,
    "ms",
  );
  report("`export notes`", (await command(["export", "notes", "--data", data])).ms, "ms");
  const backup = join(scratch(), "backup.jsonl.gz");
  report("`backup`", (await command(["backup", backup, "--data", data])).ms, "ms");
  report("`restore`", (await command(["restore", backup, "--data", scratch()])).ms, "ms");

  const started = performance.now();
  const server = await serve(data);
  report("`serve`, until ready", performance.now() - started, "ms");
  const text = notes
    .map((note) => note.text)
    .join("\n\n")
    .slice(0, 15_000);
  const ingest = (id: string, repeats: number): Promise<number> =>
    timed(() =>
      server
        .ask(
          `mutation ($text: String!) { ingestNotes(notes: [{ id: "${id}", patientId: "${id}", text: $text }]) { status } }`,
          { text: text.repeat(repeats) },
        )
        .then(() => server.ask(`{ patient(id: "${id}") { noteCount } }`)),
    );
  await ingest("warm", 1);
  compare(
    "A note of 150 KB through GraphQL, until its chart answers",
    await ingest("long", 10),
    "one of 15 KB",
    await ingest("short", 1),
  );
  report("`deleteNote` in that store", await timed(() => server.ask('mutation { deleteNote(id: "short") }')), "ms");
  await server.stop();
}

/** The notes once, and then ten times over as other patients'. */
export async function benchLongRun(notes: Note[]): Promise<void> {
  const copies = Array.from({ length: 10 }, (_, copy) =>
    notes.map((note) => ({ ...note, id: `${copy}-${note.id}`, patientId: `${copy}-${note.patientId}` })),
  );
  const once = await command(["ingest", fileOf(notes), "--data", scratch()]);
  const long = await command(["ingest", fileOf(copies.flat()), "--data", scratch()]);
  compare(`\`ingest\` of ${10 * notes.length} notes`, long.ms / 1000, "a tenth", once.ms / 1000, "s");
  compare("Its peak memory", long.mb, "a tenth", once.mb, "MB");
}
