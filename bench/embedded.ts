import { randomUUID } from "node:crypto";
import type { Note } from "../src/note/note";
import { compare, median, peakMb, report, serve, timed } from "./measure";
import { BEFORE, COHORT, ORDER, TIMELINE } from "./questions";
import { MIDDLING } from "./synthetic";

const INGEST = "mutation ($notes: [NoteInput!]!) { ingestNotes(notes: $notes) { status } }";

/** Medians over HTTP, one request at a time. */
export async function benchEmbedded(data: string, patients: number, notes: Note[]): Promise<void> {
  const server = await serve(data);
  const timeline = (run: number): Promise<unknown> => server.ask(TIMELINE, { id: `middling${run % MIDDLING}` });
  const nothing = (): Promise<unknown> => server.ask("{ __typename }");
  report("Embedded: a 50-item timeline, first time asked", await median(MIDDLING, timeline), "ms");
  for (const warmUp of [nothing, timeline]) await median(2000, warmUp);
  const idle = await median(1000, timeline);
  compare("Embedded: a 50-item timeline", idle, "`{ __typename }`", await median(1000, nothing));
  report(
    "Embedded: the 1,000-note patient, first time asked",
    await timed(() => server.ask(TIMELINE, { id: "long" })),
    "ms",
  );
  for (const [name, query] of Object.entries({ before: BEFORE, order: ORDER }))
    report(`Embedded: ${name}, 1,000 notes`, await median(200, () => server.ask(query, { id: "long" })), "ms");
  report(
    `Embedded: cohort over ${patients} patients`,
    await median(3, () => server.ask(COHORT, { id: randomUUID() })),
    "ms",
  );

  const during = (work: Promise<unknown>): Promise<number> => {
    let running = true;
    void work.finally(() => (running = false));
    return median(() => running, timeline);
  };
  compare(
    "Embedded: that timeline during a cohort",
    await during(median(3, () => server.ask(COHORT, { id: randomUUID() }))),
    "idle",
    idle,
  );
  const batch = notes
    .slice(0, 80)
    .map(({ text }, index) => ({ id: `busy${index}`, patientId: "busy", text: `${text} ${Date.now()}` }));
  compare("Embedded: that timeline during ingestion", await during(server.ask(INGEST, { notes: batch })), "idle", idle);
  report("Embedded: the server's peak memory, with its inference processes", peakMb(server.pid), "MB");
  await server.stop();
}
