import { mkdirSync, openSync, writeSync } from "node:fs";
import { dirname } from "node:path";

/** Who read or changed which patient, one JSON line each. It holds ids alone, never a term or a word of a note. */
export class AuditLog {
  private readonly file: number;

  constructor(path: string) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    this.file = openSync(path, "a", 0o600);
  }

  record(who: string, action: string, patientIds: Iterable<string>): void {
    const patients = [...new Set(patientIds)];
    if (patients.length)
      writeSync(this.file, `${JSON.stringify({ at: new Date().toISOString(), who, action, patients })}\n`);
  }
}
