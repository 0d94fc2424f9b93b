import type { Note } from "../src/note/note";
import { compare, median, mediansInTurn, peakMb, report, serve, timed } from "./measure";
import { INGEST, otherCohort, TIMELINE } from "./questions";
import { MIDDLING } from "./synthetic";

/** Medians over HTTP, one request at a time. */
export async function benchEmbedded(data: string, notes: Note[]): Promise<void> {
  const server = await serve(data);
  const timeline = (run: number): Promise<unknown> => server.ask(TIMELINE, { id: `middling${run % MIDDLING}` });
  const nothing = (): Promise<unknown> => server.ask("{ __typename }");
  report("Embedded: a 50-item timeline, first time asked", await median(MIDDLING, timeline), "ms");
  for (const warmUp of [nothing, timeline]) await median(2000, warmUp);
  const [idle, nothingMs] = await mediansInTurn(2000, [timeline, nothing]);
  compare("Embedded: a 50-item timeline", idle, "`{ __typename }`", nothingMs);
  report(
    "Embedded: the 1,000-note patient, first time asked",
    await timed(() => server.ask(TIMELINE, { id: "long" })),
    "ms",
  );

  const during = (work: Promise<unknown>): Promise<number> => {
    let running = true;
    void work.finally(() => (running = false));
    return median(() => running, timeline);
  };
  compare(
    "Embedded: that timeline during a cohort",
    await during(median(3, (run) => server.ask(otherCohort(run)))),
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
