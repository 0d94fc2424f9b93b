import { badInput } from "../note/errors";
import { parseNote } from "../note/parse-note";
import type { NoteRecord } from "../note/record";
import { jsonLines } from "./json-values";
import type { Source } from "./source";

/** JSON Lines: the format's version, each note's record, and their count, so that a backup cut short is known. */
export async function* backupLines(records: AsyncIterable<NoteRecord>, format: number): AsyncGenerator<string> {
  yield `${JSON.stringify({ chartlineBackup: format })}\n`;
  let notes = 0;
  for await (const record of records) {
    notes++;
    yield `${JSON.stringify(record)}\n`;
  }
  yield `${JSON.stringify({ notes })}\n`;
}

export async function* readBackup(source: Source, checkFormat: (format: number) => void): AsyncGenerator<NoteRecord> {
  let count = -1;
  for await (const { place, value } of jsonLines(source)) {
    const line = (value ?? {}) as Partial<NoteRecord> & { chartlineBackup?: number; notes?: number };
    if (count < 0 && !line.chartlineBackup) throw badInput(`${source.path} is not a file that chartline backup wrote.`);
    if (count < 0) checkFormat(line.chartlineBackup!);
    else if (line.notes === count) return;
    else if (line.note && line.digest && parseNote(line.note)) yield line as NoteRecord;
    else throw badInput(`${source.path} is damaged at ${place}, so only the notes before that were restored.`);
    count++;
  }
  throw badInput(`${source.path} is cut short, so only some of its notes were restored.`);
}
