import { workerData } from "node:worker_threads";
import { openDatabase } from "./sqlite-schema";

const RETRY_MS = 10_000;

// A thread's whole program. Even with secure_delete, SQLite leaves copies of moved rows in the gaps of its pages, and
// old pages in its journal. Only writing the file anew and emptying the journal is sure to remove them.
const database = openDatabase(workerData as string);
const last = database.prepare("SELECT max(id) FROM erasures").pluck().get();
database.exec("VACUUM");
// SQLite waits for other readers and writers, but gives up at once on another program's checkpoint.
const checkpoint = (): unknown => database.pragma("wal_checkpoint(TRUNCATE)", { simple: true });
let isBusy = checkpoint();
for (const deadline = Date.now() + RETRY_MS; isBusy && Date.now() < deadline;) isBusy = checkpoint();
if (!isBusy) database.prepare("DELETE FROM erasures WHERE id <= ?").run(last);
database.close();
if (isBusy) throw new Error("another program is still reading the store");
