import { NoteFiles, type Entry } from "../formats/read-notes";
import type { Extractor } from "../ingest/extractor";
import { inOrder } from "../ingest/in-order";
import type { IngestResult } from "../ingest/intake";
import { badInput } from "../note/errors";
import type { Note } from "../note/note";
import type { InputFlags } from "./options";
import { Progress } from "./progress";
import { say, stopSignal } from "./terminal";

export function noteFiles(paths: string[], flags: InputFlags): NoteFiles {
  const {
    idColumn: id,
    patientColumn: patientId,
    textColumn: text,
    dateColumn: date,
    typeColumn: type,
    admissionColumn: admission,
    dischargeColumn: discharge,
  } = flags;
  const dayFirst = flags.dayFirst ?? (flags.monthFirst ? false : undefined);
  return new NoteFiles(paths, {
    ...flags,
    dayFirst,
    delimiter: flags.delimiter?.replace("\\t", "\t"),
    columns: { id, patientId, text, date, type, admission, discharge },
  });
}

export const announce = ({ readiness: { model, device, precision } }: Extractor): void =>
  say(`Reading with model ${model} on ${device}, in ${precision}.`);

/** Enough notes in hand to keep every process busy while the slowest is read. */
export const windowFor = ({ capacity }: Extractor): number => 16 * capacity;

export type Done = Pick<IngestResult, "message"> & { status: string; finish?: () => Promise<void> };

/** Works through some files with a progress bar, reports each refusal, and ends with a summary and an exit status. */
export async function workThrough(
  files: NoteFiles,
  window: number,
  work: (note: Note, dayFirst: boolean | undefined) => Promise<Done>,
): Promise<void> {
  const [progress, stop] = [new Progress(files.totalBytes), stopSignal()];
  async function* untilStopped(): AsyncGenerator<Entry> {
    for await (const entry of files) {
      if (stop.aborted) return;
      yield entry;
    }
  }
  const handle = async (entry: Entry): Promise<Done & { where: string; position: number }> => {
    const place = { where: entry.where, position: files.position };
    if ("note" in entry) return { ...place, ...(await work(entry.note, entry.dayFirst)) };
    return {
      ...place,
      ...("refused" in entry
        ? { status: "REFUSED", message: entry.refused }
        : { status: "SKIPPED", message: entry.skipped }),
    };
  };
  try {
    for await (const { where, status, message, finish, position } of inOrder(untilStopped(), window, handle)) {
      await finish?.();
      progress.advance(status, `${where}: ${message}`, position);
    }
  } finally {
    progress.finish();
    for (const notice of files.notices) say(notice);
  }
  if (stop.aborted) throw badInput("Stopped early. Run the same command again to carry on.");
  if (!progress.records) throw badInput("The input holds no notes.");
}

/** Every note of a corpus. One bad note stops it, since a score or a model must rest on all of them. */
export async function readCorpus(paths: string[] = []): Promise<Note[]> {
  const notes: Note[] = [];
  for await (const entry of paths.length ? new NoteFiles(paths) : []) {
    // i2b2 ships each note's text and tags in several further files.
    if ("refused" in entry && !/\.(extent|tlink|conf)$/.test(entry.where))
      throw badInput(`${entry.where}: ${entry.refused}`);
    if ("note" in entry && entry.note.mentions) notes.push(entry.note);
  }
  if (paths.length && !notes.length) throw badInput(`There are no labelled notes in ${paths.join(", ")}.`);
  return notes;
}
