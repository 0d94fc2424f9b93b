import type { Source } from "./source";

export const NOTE_FIELDS = ["id", "patientId", "text", "date", "type", "admission", "discharge"] as const;
export type NoteField = (typeof NOTE_FIELDS)[number];

export interface ReadOptions {
  /** For standard input, or for files whose extension does not say. */
  format?: string;
  encoding?: string;
  delimiter?: string;
  /** The header of each field's column, where it has no name that is recognised. */
  columns?: Partial<Record<NoteField, string>>;
  /** How to read a note's date such as 3/4/2022. Undefined refuses it, unless its file settles the order. */
  dayFirst?: boolean;
  /** For text, brat and XML files, which do not say. */
  patient?: string;
  date?: string;
}

/** A record that is left out on purpose. */
export class Skipped {
  constructor(readonly reason: string) {}
}

/** One record. `read` may throw, which refuses this record alone. */
export interface RawRecord {
  place?: string;
  /** The order of day and month that its file showed, which then holds for its text too. */
  dayFirst?: boolean;
  read(): object | Skipped;
}

/** One run over some files. */
export interface Run {
  sources: readonly Source[];
  options: ReadOptions;
  /** What the user should know about how the files were taken. */
  notices: Set<string>;
}

export type Reader = (source: Source, run: Run) => AsyncIterable<RawRecord>;
