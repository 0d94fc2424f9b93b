import { badInput, messageOf } from "../note/errors";
import type { Note } from "../note/note";
import { parseNote } from "../note/parse-note";
import { HEAD_BYTES } from "./decode";
import { findSources } from "./find-sources";
import { Skipped, type RawRecord, type Reader, type ReadOptions, type Run } from "./reader";
import { readBrat } from "./readers/brat";
import { readJson } from "./readers/json";
import { readCsv, readXlsx } from "./readers/table";
import { readMarkup, readText } from "./readers/text";
import { readXml } from "./readers/xml";
import { Source } from "./source";

/** By extension. */
const READERS = new Map<string, Reader>([
  ["jsonl", readJson],
  ["ndjson", readJson],
  ["json", readJson],
  ["csv", readCsv],
  ["tsv", readCsv],
  ["xlsx", readXlsx],
  ["txt", readText],
  ["text", readText],
  ["md", readText],
  ["brat", readBrat],
  ["xml", readXml],
  ["tml", readXml],
  ["notes", readMarkup],
]);

/** One record's fate. `where` names its file and row. */
export type Entry = { where: string } & (
  { note: Note; dayFirst?: boolean } | { refused: string } | { skipped: string }
);

function reasonFor(error: unknown): string {
  if ((error as NodeJS.ErrnoException).code === "ERR_ENCODING_INVALID_ENCODED_DATA")
    return "it has bytes that do not fit its encoding; name the right one with --encoding, such as windows-1252";
  return messageOf(error);
}

function entryOf(record: RawRecord, { path }: Source): Entry {
  const where = record.place ? `${path}, ${record.place}` : path;
  try {
    const value = record.read();
    if (value instanceof Skipped) return { where, skipped: value.reason };
    const note = parseNote(value);
    if (note.text.includes("\0"))
      throw badInput("it holds NUL bytes, so it is not text, or it is UTF-16 and needs --encoding utf-16le");
    return { where, note, dayFirst: record.dayFirst };
  } catch (error) {
    return { where, refused: reasonFor(error) };
  }
}

/** The notes in some files and folders, streamed. A bad record, or a bad file, is refused alone. */
export class NoteFiles implements AsyncIterable<Entry> {
  readonly notices = new Set<string>();
  private readonly run: Run;
  private finishedBytes = 0;
  private noteBytes = 0;
  private current: Source | undefined;

  constructor(input: readonly string[] | Source, options: ReadOptions = {}) {
    this.run = {
      sources: input instanceof Source ? [input] : findSources(input, options),
      options,
      notices: this.notices,
    };
    if (!this.run.sources.length) throw badInput("There are no files to read.");
  }

  /** Undefined where the input is a pipe. */
  get totalBytes(): number | undefined {
    return this.run.sources.every(({ isFile }) => isFile)
      ? this.run.sources.reduce((sum, { options }) => sum + options.size!, 0)
      : undefined;
  }

  /** About how many bytes lie behind the last entry. A file is read well ahead, so its notes' own sizes temper the count. */
  get position(): number {
    return (
      this.finishedBytes +
      Math.min(this.current?.bytesRead ?? 0, Math.max(this.noteBytes, (this.current?.bytesRead ?? 0) - HEAD_BYTES))
    );
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Entry> {
    for (const source of this.run.sources) {
      [this.current, this.noteBytes] = [source, 0];
      try {
        const reader = READERS.get(source.format);
        if (!reader)
          throw badInput(
            `.${source.format} is not a format that Chartline reads; set --format to one of ${[...READERS.keys()].join(", ")}`,
          );
        for await (const record of reader(source, this.run)) {
          const entry = entryOf(record, source);
          if ("note" in entry) this.noteBytes += entry.note.text.length / (source.options.gzip ? 4 : 1);
          yield entry;
        }
      } catch (error) {
        yield { where: source.path, refused: reasonFor(error) };
      }
      this.finishedBytes += source.options.size ?? 0;
    }
    this.current = undefined;
  }
}
