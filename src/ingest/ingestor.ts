import { createHash } from "node:crypto";
import { batcher } from "../note/batcher";
import { ChartlineError } from "../note/errors";
import type { ExtractedNote, Note } from "../note/note";
import { asGiven, type NoteRecord } from "../note/record";
import { applyCorrections, stillApplies } from "../reason/corrections";
import type { Fingerprint, NoteChange, Store } from "../store/store";
import { refusal, type Delivery, type IngestResult } from "./intake";

export interface Reader {
  readiness: { model: string };
  extract(note: Note, dayFirst: boolean): Promise<ExtractedNote>;
}

function digestOf({ note, dayFirst }: Delivery): string {
  const { patientId, text, date, type, admission, discharge, mentions, links } = note;
  return createHash("sha256")
    .update(JSON.stringify([patientId, text, date, type, admission, discharge, mentions, links, dayFirst]))
    .digest("base64url");
}

/** Why a record may not take the place of the one that is stored. */
function objection(present: NoteRecord, next: NoteRecord): string | undefined {
  if (present.note.patientId !== next.note.patientId)
    return "this id belongs to a note of another patient; delete that note first, or use another id";
  if (present.receivedAt === next.receivedAt) return "a different note with this id came in the same run";
  return present.receivedAt > next.receivedAt ? "a version that was sent later is already stored" : undefined;
}

/** A reviewer's corrections carry over to a new reading. */
function withCorrections(record: NoteRecord, ...sources: (NoteRecord | undefined)[]): NoteRecord {
  const corrections = sources
    .flatMap((source) => source?.corrections ?? [])
    .filter((correction) => stillApplies(correction, record.note.text));
  return { ...record, note: applyCorrections(record.note, corrections), corrections };
}

/** Extracts, closes and stores one note at a time. Notes that finish together share a commit. */
export class Ingestor {
  private readonly inHand = new Map<string, Promise<unknown>>();
  private readonly isUnchanged: (note: Fingerprint) => Promise<boolean>;
  private readonly commit: (change: NoteChange) => Promise<unknown>;

  constructor(
    store: Store,
    private readonly reader: Reader,
    private readonly onWrite: (patientId: string) => void = () => undefined,
  ) {
    this.isUnchanged = batcher(async (notes: Fingerprint[]) => {
      const unchanged = new Set(await store.confirmUnchanged(notes));
      return notes.map(({ id }) => unchanged.has(id));
    });
    this.commit = batcher(async (changes: NoteChange[]) => {
      await store.write(changes);
      return changes;
    });
  }

  ingest(delivery: Delivery): Promise<IngestResult> {
    const { note, dayFirst, receivedAt } = delivery;
    return this.inTurn(note.id, async () => {
      const digest = digestOf(delivery);
      if (await this.isUnchanged({ id: note.id, digest, receivedAt }))
        return { noteId: note.id, patientId: note.patientId, status: "UNCHANGED" };
      const given = { mentions: note.mentions, links: note.links };
      return this.put({
        note: await this.reader.extract(note, dayFirst),
        given,
        corrections: [],
        model: this.reader.readiness.model,
        dayFirst,
        digest,
        receivedAt,
      });
    });
  }

  /** Reads a stored note again with the present model, unless it is replaced or deleted meanwhile. */
  reextract(record: NoteRecord): Promise<IngestResult> {
    const { id } = record.note;
    return this.inTurn(id, async () => {
      const read = {
        note: await this.reader.extract(asGiven(record), record.dayFirst),
        model: this.reader.readiness.model,
      };
      let stored = false;
      const next = (present: NoteRecord | undefined): NoteRecord | undefined => {
        stored = present?.digest === record.digest;
        return stored ? withCorrections({ ...present!, ...read }, present) : undefined;
      };
      await this.commit({ id, next });
      if (stored) this.onWrite(record.note.patientId);
      return { noteId: id, status: stored ? "STORED" : "UNCHANGED" };
    });
  }

  /** Stores a record from a backup as it is. */
  restore(record: NoteRecord): Promise<IngestResult> {
    return this.inTurn(record.note.id, () => this.put(record));
  }

  private async put(record: NoteRecord): Promise<IngestResult> {
    const { id: noteId, patientId } = record.note;
    let result: IngestResult;
    const next = (present: NoteRecord | undefined): NoteRecord | undefined => {
      if (present?.digest === record.digest) {
        const added = record.corrections.filter(({ at }) => !present.corrections.some((known) => known.at === at));
        result = { noteId, patientId, status: added.length ? "STORED" : "UNCHANGED" };
        const kept = { ...present, receivedAt: Math.max(present.receivedAt, record.receivedAt) };
        return added.length
          ? withCorrections(kept, { ...record, corrections: added }, present)
          : present.receivedAt < record.receivedAt
            ? kept
            : undefined;
      }
      const reason = present && objection(present, record);
      result = reason ? refusal(noteId, reason) : { noteId, patientId, status: "STORED" };
      return reason ? undefined : present ? withCorrections(record, present, record) : record;
    };
    await this.commit({ id: noteId, next });
    this.onWrite(patientId);
    return result!;
  }

  /** Versions of one note go through in the order in which they came. A fault in the note itself refuses it alone. */
  private inTurn(id: string, work: () => Promise<IngestResult>): Promise<IngestResult> {
    const result = (this.inHand.get(id) ?? Promise.resolve()).then(work).catch((error: unknown) => {
      if (error instanceof ChartlineError && error.code === "BAD_INPUT") return refusal(id, error.message);
      throw error;
    });
    const release = (): void => void (this.inHand.get(id) === turn && this.inHand.delete(id));
    const turn: Promise<void> = result.then(release, release);
    this.inHand.set(id, turn);
    return result;
  }
}

/** Restoring reads no note, so it needs no model. */
export function restorer(store: Store): (record: NoteRecord) => Promise<IngestResult> {
  const ingestor = new Ingestor(store, {
    readiness: { model: "" },
    extract: () => Promise.reject(new Error("A restore does not extract.")),
  });
  return (record) => ingestor.restore(record);
}
