import { ChartlineError } from "../note/errors";
import type { NoteRecord } from "../note/record";

/** Raised whenever what a store holds changes shape. `test/fixtures/formats` keeps a store of each version. */
export const FORMAT_VERSION = 2;

export function checkFormat(found: number): void {
  if (found <= FORMAT_VERSION) return;
  throw new ChartlineError(
    "UNAVAILABLE",
    `This store has format ${found}, and this Chartline reads up to ${FORMAT_VERSION}. Upgrade Chartline.`,
  );
}

/** Decides a note's next record from its present one, inside the transaction. It may be called again on a retry. */
export interface NoteChange {
  id: string;
  /** Undefined leaves the note as it is. */
  next(present: NoteRecord | undefined): NoteRecord | undefined;
}

export type Fingerprint = Pick<NoteRecord, "digest" | "receivedAt"> & { id: string };

/** Pages run in order of id or key, starting past `after`. */
export interface Page {
  after?: string;
  limit: number;
}

export interface PatientRecords {
  patientId: string;
  /** Changes with every write to the patient. */
  revision: string;
  records: NoteRecord[];
}

/** One patient's entry under one concept key. */
export interface Posting {
  key: string;
  /** Opaque to the store. */
  facts: string;
  /** The first occurrence, if there was one, for those who query the database themselves. */
  first?: { name: string; rank: number; earliest?: string; latest?: string };
}

export interface DerivedView {
  patientId: string;
  revision: string;
  /** Of the reasoner and the vocabulary. */
  version: string;
  view: Buffer;
  postings: Posting[];
}

/** How many transactions the log of changes remembers. A deletion empties it, since it names patients. */
export const CHANGES_KEPT = 1000;

export interface Changes {
  /** Of the whole store. It changes with every note, view or deletion that is written. */
  revision: string;
  /** Undefined if the log no longer goes back so far, and anyone may have changed. */
  patientIds?: string[];
}

export type PostingPage = [patientId: string, facts: string][];

/** The record of notes, and the views derived from it. A write to the record returns once it is durable and seen by all. */
export interface Store {
  /** Applies all of the changes or none. No two may name one note. */
  write(changes: readonly NoteChange[]): Promise<void>;
  /** The ids whose stored note has this digest. Each then counts as received anew. */
  confirmUnchanged(notes: readonly Fingerprint[]): Promise<string[]>;
  /** Both remove all that was derived, too. The first returns the note's patient. */
  deleteNote(id: string): Promise<string | undefined>;
  deletePatient(id: string): Promise<boolean>;

  record(id: string): Promise<NoteRecord | undefined>;
  records(page: Page, patientId?: string): Promise<NoteRecord[]>;
  patientRecords(patientIds: readonly string[]): Promise<PatientRecords[]>;
  patientIds(page: Page): Promise<string[]>;
  count(): Promise<{ patients: number; notes: number }>;
  /** The next in order of the models that read the stored notes. */
  nextModel(after: string): Promise<string | undefined>;

  /** The patient's revision, with the view if it is current and the caller does not have that revision already. */
  view(
    patientId: string,
    version: string,
    knownRevision?: string,
  ): Promise<{ revision: string; view?: Buffer } | undefined>;
  /** The views of these patients that are current. */
  views(patientIds: readonly string[], version: string): Promise<Map<string, Uint8Array>>;
  /** Skips any view that is there already, or whose patient has changed since. */
  saveViews(views: readonly DerivedView[]): Promise<void>;
  stalePatients(version: string, limit: number): Promise<string[]>;
  /** Pages of patients and their facts: all under the key, or those among the given patients. */
  postings(key: string, patientIds?: readonly string[]): AsyncIterable<PostingPage> | Iterable<PostingPage>;
  /** Keys that begin with a prefix, each with the number of patients to whom it happened. */
  concepts(prefix: string, page: Page): Promise<{ key: string; patients: number }[]>;
  hasConcept(key: string): Promise<boolean>;

  /** Whether no write to the record has returned since that revision. It is cheap enough to ask before every answer. */
  isAt(revision: string): Promise<boolean>;
  changesSince(revision: string): Promise<Changes>;

  ping(): Promise<void>;
  close(): Promise<void>;
}
