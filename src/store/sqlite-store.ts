import Database from "better-sqlite3";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { batcher } from "../note/batcher";
import { chunks, obtain } from "../note/collections";
import { ChartlineError } from "../note/errors";
import type { NoteRecord } from "../note/record";
import { fromRow, toRow, type NoteRow } from "./note-row";
import { openDatabase } from "./sqlite-schema";
import {
  CHANGES_KEPT,
  type Changes,
  type DerivedView,
  type Fingerprint,
  type NoteChange,
  type Page,
  type PatientRecords,
  type PostingPage,
  type Store,
} from "./store";

const NOTES = "SELECT id, patientId, text, digest, receivedAt, record FROM notes JOIN receipts USING (id)";
/** SQLite blocks while it reads, so a page is short enough for other queries to get in between. */
const POSTINGS_PAGE = 256;
const SCRUB = join(__dirname, "../../dist/store/sqlite-scrub.js");

/** The embedded store: one file, shared safely between processes. */
export class SqliteStore implements Store {
  private readonly database: Database.Database;
  private readonly statements = new Map<string, Database.Statement>();
  private scrubbing: Promise<unknown> | undefined;
  /** Deletions that come together share one rewrite. */
  private readonly scrub = batcher<void, void>(async (calls) => this.rewriteFile().then(() => calls));

  constructor(private readonly file: string) {
    this.database = explained(() => openDatabase(file));
    // Left by a process that was killed. If this fails too, the next deletion says so.
    if (this.sql("SELECT 1 FROM erasures").get()) this.rewriteFile().catch(() => undefined);
  }

  async write(changes: readonly NoteChange[]): Promise<void> {
    await this.transact(() => {
      const records = changes.flatMap((change) => change.next(this.find(change.id)) ?? []);
      for (const record of records) {
        const row = toRow(record);
        this.sql("INSERT OR REPLACE INTO notes VALUES (@id, @patientId, @digest, @model, @text, @record)").run({
          ...row,
          model: record.model,
        });
        this.sql("INSERT OR REPLACE INTO receipts VALUES (@id, @receivedAt)").run(row);
        this.markChanged(row.patientId);
      }
      if (records.length) this.log(records.map(({ note }) => note.patientId));
    });
  }

  async confirmUnchanged(notes: readonly Fingerprint[]): Promise<string[]> {
    const isStored = (note: Fingerprint): boolean =>
      this.sql("SELECT 1 FROM notes WHERE id = @id AND digest = @digest").get(note) !== undefined;
    if (!notes.some(isStored)) return [];
    return this.transact(() => {
      const unchanged = notes.filter(isStored);
      for (const note of unchanged)
        this.sql("UPDATE receipts SET receivedAt = @receivedAt WHERE id = @id AND receivedAt < @receivedAt").run(note);
      return unchanged.map(({ id }) => id);
    });
  }

  async deleteNote(id: string): Promise<string | undefined> {
    return this.erase(() => {
      const patientId = this.sql("DELETE FROM notes WHERE id = ? RETURNING patientId").pluck().get(id) as
        string | undefined;
      this.sql("DELETE FROM receipts WHERE id = ?").run(id);
      return patientId;
    });
  }

  async deletePatient(id: string): Promise<boolean> {
    const deleted = await this.erase(() => {
      this.sql("DELETE FROM receipts WHERE id IN (SELECT id FROM notes WHERE patientId = ?)").run(id);
      return this.sql("DELETE FROM notes WHERE patientId = ?").run(id).changes ? id : undefined;
    });
    return deleted !== undefined;
  }

  async record(id: string): Promise<NoteRecord | undefined> {
    return this.find(id);
  }

  async records({ after = "", limit }: Page, patientId?: string): Promise<NoteRecord[]> {
    const ofPatient = patientId === undefined ? "" : "patientId = @patientId AND";
    return (
      this.sql(`${NOTES} WHERE ${ofPatient} id > @after ORDER BY id LIMIT @limit`).all({
        patientId,
        after,
        limit,
      }) as NoteRow[]
    ).map(fromRow);
  }

  async patientRecords(patientIds: readonly string[]): Promise<PatientRecords[]> {
    const read = (patientId: string): PatientRecords[] => {
      const revision = this.sql("SELECT revision FROM patients WHERE id = ?").pluck().get(patientId) as
        string | undefined;
      const records = (this.sql(`${NOTES} WHERE patientId = ?`).all(patientId) as NoteRow[]).map(fromRow);
      return revision ? [{ patientId, revision, records }] : [];
    };
    return this.database.transaction(() => patientIds.flatMap(read))();
  }

  async patientIds({ after = "", limit }: Page): Promise<string[]> {
    return this.sql("SELECT id FROM patients WHERE id > ? ORDER BY id LIMIT ?").pluck().all(after, limit) as string[];
  }

  async count(): Promise<{ patients: number; notes: number }> {
    return this.sql(
      "SELECT (SELECT count(*) FROM patients) AS patients, (SELECT count(*) FROM receipts) AS notes",
    ).get() as { patients: number; notes: number };
  }

  async nextModel(after: string): Promise<string | undefined> {
    return this.sql("SELECT model FROM notes WHERE model > ? ORDER BY model LIMIT 1").pluck().get(after) as
      string | undefined;
  }

  async view(
    patientId: string,
    version: string,
    knownRevision = "",
  ): Promise<{ revision: string; view?: Buffer } | undefined> {
    const found = this.sql(
      `SELECT revision, (SELECT view FROM views WHERE patientId = id AND viewVersion = @version AND revision <> @knownRevision) AS view
       FROM patients WHERE id = @patientId`,
    ).get({ patientId, version, knownRevision }) as { revision: string; view: Buffer | null } | undefined;
    return found && { revision: found.revision, view: found.view ?? undefined };
  }

  async views(patientIds: readonly string[], version: string): Promise<Map<string, Uint8Array>> {
    const read = this.sql(
      "SELECT id, view FROM patients JOIN views ON patientId = id WHERE id = ? AND viewVersion = ?",
    ).raw();
    return new Map(patientIds.flatMap((id) => read.all(id, version) as [string, Buffer][]));
  }

  async saveViews(views: readonly DerivedView[]): Promise<void> {
    await this.transact(() => {
      const saved: string[] = [];
      for (const { patientId, revision, version, view, postings } of views) {
        const claim = this.sql(
          "UPDATE patients SET viewVersion = @version WHERE id = @patientId AND revision = @revision AND viewVersion <> @version",
        );
        if (!claim.run({ version, patientId, revision }).changes) continue;
        saved.push(patientId);
        this.dropDerived(patientId);
        this.sql("INSERT INTO views VALUES (?, ?)").run(patientId, view);
        for (const { key, facts, first } of postings)
          this.sql("INSERT INTO postings VALUES (?, ?, ?, ?)").run(key, patientId, Number(first !== undefined), facts);
      }
      if (saved.length) this.log(saved);
    });
  }

  async stalePatients(version: string, limit: number): Promise<string[]> {
    // Two ranges, since "not equal" cannot use the index.
    const query =
      "SELECT id FROM patients WHERE viewVersion < @version UNION ALL SELECT id FROM patients WHERE viewVersion > @version LIMIT @limit";
    return this.sql(query).pluck().all({ version, limit }) as string[];
  }

  *postings(key: string, patientIds?: readonly string[]): Generator<PostingPage> {
    const read = (where: string, ...values: unknown[]): PostingPage =>
      this.sql(`SELECT patientId, facts FROM postings WHERE key = ? AND patientId ${where}`)
        .raw()
        .all(key, ...values) as PostingPage;
    if (patientIds) {
      for (const some of chunks(patientIds, POSTINGS_PAGE)) yield some.flatMap((id) => read("= ?", id));
      return;
    }
    const after = (id: string): PostingPage => read("> ? ORDER BY patientId LIMIT ?", id, POSTINGS_PAGE);
    for (let page = after(""); page.length; page = after(page.at(-1)![0])) yield page;
  }

  async concepts(prefix: string, { after = "", limit }: Page): Promise<{ key: string; patients: number }[]> {
    const query = `SELECT key, sum(happened) AS patients FROM postings
      WHERE key >= max(@prefix, @after || char(1)) AND key < @prefix || char(1114111) GROUP BY key ORDER BY key LIMIT @limit`;
    return this.sql(query).all({ prefix, after, limit }) as { key: string; patients: number }[];
  }

  async hasConcept(key: string): Promise<boolean> {
    return this.sql("SELECT 1 FROM postings WHERE key = ? LIMIT 1").get(key) !== undefined;
  }

  async isAt(revision: string): Promise<boolean> {
    return this.revision() === revision;
  }

  async changesSince(since: string): Promise<Changes> {
    const read = (): Changes => {
      const known = this.sql("SELECT number FROM changes WHERE revision = ?").pluck().get(since);
      const later = this.sql("SELECT DISTINCT value FROM changes, json_each(patientIds) WHERE number > ?").pluck();
      return { revision: this.revision(), patientIds: known ? (later.all(known) as string[]) : undefined };
    };
    return this.database.transaction(read)();
  }

  async ping(): Promise<void> {
    this.sql("SELECT 1 FROM patients LIMIT 1").get();
  }

  async close(): Promise<void> {
    await this.scrubbing;
    this.database.close();
  }

  private find(id: string): NoteRecord | undefined {
    const row = this.sql(`${NOTES} WHERE id = ?`).get(id) as NoteRow | undefined;
    return row && fromRow(row);
  }

  private revision(): string {
    return this.sql("SELECT revision FROM changes ORDER BY number DESC LIMIT 1").pluck().get() as string;
  }

  private log(patientIds: string[], kept = CHANGES_KEPT): void {
    this.sql("INSERT INTO changes VALUES (NULL, ?, ?)").run(randomUUID(), JSON.stringify(patientIds));
    this.sql("DELETE FROM changes WHERE number <= last_insert_rowid() - ?").run(kept);
  }

  private markChanged(patientId: string): void {
    this.sql("INSERT OR REPLACE INTO patients VALUES (?, ?, '')").run(patientId, randomUUID());
  }

  private dropDerived(patientId: string): void {
    this.sql("DELETE FROM views WHERE patientId = ?").run(patientId);
    this.sql("DELETE FROM postings WHERE patientId = ?").run(patientId);
  }

  /** `remove` deletes notes and names their patient. A repeat of the call finishes an erasure that was cut short. */
  private async erase(remove: () => string | undefined): Promise<string | undefined> {
    const erased = await this.transact(() => {
      const patientId = remove();
      if (patientId === undefined) return undefined;
      this.dropDerived(patientId);
      this.markChanged(patientId);
      this.sql(
        "DELETE FROM patients WHERE id = @patientId AND NOT EXISTS (SELECT 1 FROM notes WHERE patientId = @patientId)",
      ).run({ patientId });
      this.sql("INSERT INTO erasures DEFAULT VALUES").run();
      this.log([], 1);
      return patientId;
    });
    if (this.sql("SELECT 1 FROM erasures").get()) await this.scrub();
    return erased;
  }

  /** In a thread, so that reads go on meanwhile. */
  private async rewriteFile(): Promise<void> {
    const finished = once(new Worker(SCRUB, { workerData: this.file, execArgv: [] }), "exit");
    this.scrubbing = finished.catch(() => undefined);
    await finished.catch(() => {
      throw new ChartlineError(
        "UNAVAILABLE",
        "It is deleted, but its bytes could not be cleared from the file, which needs twice its size in free space. Delete it again.",
      );
    });
  }

  private async transact<T>(work: () => T): Promise<T> {
    // Waiting for SQLite's own lock would block this thread.
    await this.scrubbing;
    return explained(() => this.database.transaction(work).immediate());
  }

  private sql(text: string): Database.Statement {
    return obtain(this.statements, text, () => this.database.prepare(text));
  }
}

function explained<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Database.SqliteError)) throw error;
    throw new ChartlineError(
      "UNAVAILABLE",
      `The embedded store failed: ${error.message}. Nothing that it had stored is lost; check the data folder and its free space.`,
    );
  }
}
