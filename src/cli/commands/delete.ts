import { badInput } from "../../note/errors";
import { using } from "../open";
import type { StoreFlags } from "../options";
import { say } from "../terminal";

export async function run({
  note = [],
  patient = [],
  ...flags
}: StoreFlags & { note?: string[]; patient?: string[] }): Promise<void> {
  if (!note.length && !patient.length) throw badInput("Say what to delete, with --note or --patient.");
  await using(flags, "existing", async ({ charts }, audit) => {
    const report = (what: string, deleted: boolean): void => {
      say(deleted ? `Deleted ${what}.` : `There is no ${what}.`);
      if (!deleted) process.exitCode = 1;
    };
    await Promise.all([
      ...note.map(async (id) => report(`note "${id}"`, await charts.deleteNote(id, audit))),
      ...patient.map(async (id) => report(`patient "${id}"`, await charts.deletePatient(id, audit))),
    ]);
  });
}
