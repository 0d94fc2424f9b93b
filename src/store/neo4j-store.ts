import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { auth, driver, Neo4jError, type Driver, type ManagedTransaction } from "neo4j-driver";
import { compareText, obtain } from "../note/collections";
import { ChartlineError } from "../note/errors";
import type { NoteRecord } from "../note/record";
import { Lease, outlastLeases } from "./lease";
import { fromBytes, noteGraph, splitEntry, viewGraph } from "./neo4j-graph";
import { fromRow, type NoteRow } from "./note-row";
import {
  CHANGES_KEPT,
  checkFormat,
  FORMAT_VERSION,
  type Changes,
  type DerivedView,
  type Fingerprint,
  type NoteChange,
  type Page,
  type PatientRecords,
  type PostingPage,
  type Store,
} from "./store";

export interface Neo4jSettings {
  uri: string;
  username?: string;
  password?: string;
  database?: string;
}

const CYPHER = join(__dirname, "../../cypher");
/** Long enough to sit out a restart. */
const RETRY_MS = 90_000;

const statements = new Map<string, string>();
const cypher = (name: string): string =>
  obtain(statements, name, () => readFileSync(join(CYPHER, `${name}.cypher`), "utf8"));

/** Every statement goes to the cluster's leader, since a follower could serve a view that is out of date. */
export class Neo4jStore implements Store {
  private readonly lease = new Lease();

  private constructor(
    private readonly connection: Driver,
    private readonly database: string,
  ) {}

  static async open({
    uri,
    username = "neo4j",
    password = "",
    database = "neo4j",
  }: Neo4jSettings): Promise<Neo4jStore> {
    const options = {
      disableLosslessIntegers: true,
      maxTransactionRetryTime: RETRY_MS,
      telemetryDisabled: true,
      notificationFilter: { minimumSeverityLevel: "OFF" as const },
    };
    const store = new Neo4jStore(driver(uri, auth.basic(username, password), options), database);
    try {
      await store.ping();
      const [format] = await store.run<number | undefined>("store/read-format");
      checkFormat(format ?? 0);
      if (format !== FORMAT_VERSION) await store.migrate();
    } catch (error) {
      await store.close();
      throw error;
    }
    return store;
  }

  async write(changes: readonly NoteChange[]): Promise<void> {
    const ids = changes.map(({ id }) => id).sort();
    await this.transact(async (transaction) => {
      const { records: locked } = await transaction.run(cypher("store/lock-notes"), { ids });
      const present = new Map(
        locked.map((row) => fromRow(row.get(0) as NoteRow)).map((record) => [record.note.id, record]),
      );
      const records = changes.flatMap((change) => change.next(present.get(change.id)) ?? []);
      // Writers that lock patients in one order cannot deadlock.
      records.sort((a, b) => compareText(a.note.patientId, b.note.patientId));
      await transaction.run(cypher("store/write-notes"), { notes: records.map(noteGraph) });
      if (records.length < ids.length) await transaction.run(cypher("store/drop-empty-notes"), { ids });
      if (records.length)
        await log(
          transaction,
          records.map(({ note }) => note.patientId),
        );
    });
    await outlastLeases();
  }

  async confirmUnchanged(notes: readonly Fingerprint[]): Promise<string[]> {
    const sorted = notes.toSorted((a, b) => compareText(a.id, b.id));
    const unchanged = await this.run<string>("store/confirm-unchanged", { notes: sorted });
    // Another writer may have stored them only a moment ago.
    if (unchanged.length) await outlastLeases();
    return unchanged;
  }

  async deleteNote(noteId: string): Promise<string | undefined> {
    const patientId = (await this.record(noteId))?.note.patientId;
    return (await this.erase(patientId, noteId)) ? patientId : undefined;
  }

  deletePatient(patientId: string): Promise<boolean> {
    return this.erase(patientId, null);
  }

  async record(id: string): Promise<NoteRecord | undefined> {
    return (await this.read<NoteRow>("store/note", { id })).map(fromRow)[0];
  }

  async records({ after = "", limit }: Page, patientId?: string): Promise<NoteRecord[]> {
    return (
      await this.run<NoteRow>(patientId === undefined ? "store/notes" : "store/notes-of-patient", {
        patientId,
        after,
        limit,
      })
    ).map(fromRow);
  }

  async patientRecords(patientIds: readonly string[]): Promise<PatientRecords[]> {
    const found = await this.run<Omit<PatientRecords, "records"> & { rows: NoteRow[] }>("store/patient-records", {
      patientIds: patientIds.toSorted(),
    });
    return found.map(({ rows, ...patient }) => ({ ...patient, records: rows.map(fromRow) }));
  }

  async patientIds({ after = "", limit }: Page): Promise<string[]> {
    return (await this.read<string[]>("store/patient-ids", { after, limit }))[0];
  }

  async count(): Promise<{ patients: number; notes: number }> {
    return (await this.read<{ patients: number; notes: number }>("store/count"))[0];
  }

  async nextModel(after: string): Promise<string | undefined> {
    return (await this.read<string>("store/next-model", { after }))[0];
  }

  async view(
    patientId: string,
    version: string,
    knownRevision = "",
  ): Promise<{ revision: string; view?: Buffer } | undefined> {
    const [found] = await this.read<{ revision: string; view: Int8Array | null } | undefined>("store/view", {
      patientId,
      version,
      knownRevision,
    });
    return (
      found && {
        revision: found.revision,
        view: found.view ? fromBytes(found.view) : undefined,
      }
    );
  }

  async views(patientIds: readonly string[], version: string): Promise<Map<string, Uint8Array>> {
    return new Map(
      (await this.read<[string, Int8Array]>("store/views", { patientIds, version })).map(([id, view]) => [
        id,
        fromBytes(view),
      ]),
    );
  }

  async saveViews(views: readonly DerivedView[]): Promise<void> {
    const rows = views.toSorted((a, b) => compareText(a.patientId, b.patientId)).map(viewGraph);
    await this.transact(async (transaction) => {
      const { records } = await transaction.run(cypher("store/save-views"), { views: rows });
      const saved = records[0].get(0) as string[];
      if (saved.length) await log(transaction, saved);
    });
  }

  async stalePatients(version: string, limit: number): Promise<string[]> {
    return (await this.read<string[]>("store/stale-patients", { version, limit }))[0];
  }

  async *postings(key: string, patientIds?: readonly string[]): AsyncGenerator<PostingPage> {
    const name = patientIds ? "store/postings-of-patients" : "store/postings";
    for (const entries of await this.read<string[]>(name, { key, patientIds })) yield entries.map(splitEntry);
  }

  concepts(prefix: string, { after = "", limit }: Page): Promise<{ key: string; patients: number }[]> {
    return this.read("store/concepts", { prefix, after, limit });
  }

  async hasConcept(key: string): Promise<boolean> {
    return (await this.read<boolean>("store/has-concept", { key }))[0];
  }

  async isAt(revision: string): Promise<boolean> {
    const ask = async (): Promise<Changes> => ({ revision: (await this.read<string>("store/revision"))[0] });
    return this.lease.covers(revision) || (await this.lease.renew(ask)).revision === revision;
  }

  changesSince(since: string): Promise<Changes> {
    return this.lease.renew(async () => {
      const [found] = await this.read<{ revision: string; changes: string[][] | null }>("store/changes", { since });
      return { revision: found.revision, patientIds: found.changes?.flat() };
    });
  }

  async ping(): Promise<void> {
    await this.connection.getServerInfo({ database: this.database }).catch(explain);
  }

  close(): Promise<void> {
    return this.connection.close();
  }

  /** Formats so far differ only in their indexes and their log. */
  private async migrate(): Promise<void> {
    for (const file of readdirSync(join(CYPHER, "schema"))) await this.run(`schema/${file.replace(".cypher", "")}`);
    await this.run("store/await-indexes");
    await this.transact(async (transaction) => {
      await transaction.run(cypher("store/set-format"), { format: FORMAT_VERSION });
      await log(transaction, []);
    });
  }

  private async erase(patientId: string | undefined, noteId: string | null): Promise<boolean> {
    const erased = await this.transact(async (transaction) => {
      const { records } = await transaction.run(cypher("store/delete-notes"), { patientId: patientId ?? null, noteId });
      if (records.length) await log(transaction, [], 1);
      return records.length > 0;
    });
    await outlastLeases();
    return erased;
  }

  private transact<T>(work: (transaction: ManagedTransaction) => Promise<T>): Promise<T> {
    const session = this.connection.session({ database: this.database });
    return throughRestart(() => session.executeWrite(work)).finally(() => session.close());
  }

  /** One round trip, where a managed transaction takes two. Only a failure takes that slower way, which retries. */
  private async read<T>(name: string, parameters: object = {}): Promise<T[]> {
    const session = this.connection.session({ database: this.database });
    try {
      return (await session.run(cypher(name), parameters)).records.map((row) => row.get(0) as T);
    } catch {
      return await this.run(name, parameters);
    } finally {
      await session.close();
    }
  }

  /** The one column of each row. */
  private async run<T>(name: string, parameters: object = {}): Promise<T[]> {
    const config = { database: this.database, bookmarkManager: null };
    const { records } = await throughRestart(() => this.connection.executeQuery(cypher(name), parameters, config));
    return records.map((row) => row.get(0) as T);
  }
}

const log = (transaction: ManagedTransaction, patientIds: string[], kept = CHANGES_KEPT): Promise<unknown> =>
  transaction.run(cypher("store/log-change"), { patientIds, kept });

/** The driver retries a lost connection, but not a transaction that a stopping server ended. */
async function throughRestart<T>(attempt: () => Promise<T>): Promise<T> {
  const wasEnded = (error: unknown): boolean =>
    error instanceof Neo4jError && /Transaction\.|DatabaseNotFound|DatabaseError/.test(error.code);
  for (let triesLeft = 5; ; triesLeft--) {
    try {
      return await attempt();
    } catch (error) {
      if (!triesLeft || !wasEnded(error)) explain(error);
      await setTimeout(2000);
    }
  }
}

/** Neo4j's own messages can quote data, so only the code is passed on. */
function explain(error: unknown): never {
  if (!(error instanceof Neo4jError)) throw error;
  throw new ChartlineError(
    "UNAVAILABLE",
    `Neo4j failed with ${error.code}. Check that it is running, and NEO4J_URI, NEO4J_USERNAME and NEO4J_PASSWORD.`,
  );
}
