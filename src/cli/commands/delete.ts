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
  await using(flags, "existing", async ({ store }, audit) => {
    const report = (action: string, what: string, patientId: string | false | undefined): void => {
      say(patientId ? `Deleted ${what}.` : `There is no ${what}.`);
      if (patientId) audit(action, [patientId]);
      else process.exitCode = 1;
    };
    await Promise.all([
      ...note.map(async (id) => report("deleteNote", `note "${id}"`, await store.deleteNote(id))),
      ...patient.map(async (id) => report("deletePatient", `patient "${id}"`, (await store.deletePatient(id)) && id)),
    ]);
  });
}
