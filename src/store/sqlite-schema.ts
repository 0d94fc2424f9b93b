import Database from "better-sqlite3";
import { appendFileSync, existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { checkFormat, FORMAT_VERSION } from "./store";

const FORMAT_1 = `
  CREATE TABLE patients (id TEXT PRIMARY KEY, revision TEXT NOT NULL, viewVersion TEXT NOT NULL) STRICT, WITHOUT ROWID;
  CREATE INDEX patientsByViewVersion ON patients (viewVersion);

  CREATE TABLE notes (
    id TEXT PRIMARY KEY,
    patientId TEXT NOT NULL,
    digest TEXT NOT NULL,
    model TEXT NOT NULL,
    text TEXT NOT NULL,
    record BLOB NOT NULL
  ) STRICT;
  CREATE INDEX notesByPatient ON notes (patientId, id);
  CREATE INDEX notesByModel ON notes (model);

  -- Apart from the note, so that confirming an unchanged note does not write its text again.
  CREATE TABLE receipts (id TEXT PRIMARY KEY, receivedAt INTEGER NOT NULL) STRICT, WITHOUT ROWID;

  CREATE TABLE views (patientId TEXT PRIMARY KEY, view BLOB NOT NULL) STRICT;

  CREATE TABLE postings (
    key TEXT NOT NULL,
    patientId TEXT NOT NULL,
    happened INTEGER NOT NULL,
    facts TEXT NOT NULL,
    PRIMARY KEY (key, patientId)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX postingsByPatient ON postings (patientId);

  -- A row for each deletion whose bytes may still be in the file.
  CREATE TABLE erasures (id INTEGER PRIMARY KEY AUTOINCREMENT) STRICT;
`;

const FORMAT_2 = `
  CREATE TABLE changes (number INTEGER PRIMARY KEY, revision TEXT NOT NULL UNIQUE, patientIds TEXT NOT NULL) STRICT;
  INSERT INTO changes VALUES (1, hex(randomblob(16)), '[]');
`;

/** Each takes a store up by one format, the first from an empty file. */
const MIGRATIONS = [FORMAT_1, FORMAT_2];

const BUSY_TIMEOUT_MS = 60_000;

export function openDatabase(file: string): Database.Database {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // SQLite gives its journal the mode of the database.
  if (!existsSync(file)) appendFileSync(file, "", { mode: 0o600 });
  const database = new Database(file, { timeout: BUSY_TIMEOUT_MS });
  const version = (): number => database.pragma("user_version", { simple: true }) as number;
  const migrate = (): void => {
    checkFormat(version());
    database.exec(`${MIGRATIONS.slice(version()).join("")} PRAGMA user_version = ${FORMAT_VERSION}`);
  };
  try {
    checkFormat(version());
    database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON");
    if (version() < FORMAT_VERSION) database.transaction(migrate).immediate();
  } catch (error) {
    database.close();
    throw error;
  }
  return database;
}
