import { badInput, ChartlineError } from "../../note/errors";
import { using } from "../open";
import type { StoreFlags } from "../options";
import { say } from "../terminal";

export async function run({ note, patient, ...flags }: StoreFlags & { note?: string; patient?: string }): Promise<void> {
  if (!note && !patient) throw badInput("Say what to delete, with --note or --patient.");
  await using(flags, "existing", async ({ store }, audit) => {
    const patientId = note ? await store.deleteNote(note) : (await store.deletePatient(patient!)) && patient;
    const what = note ? `note "${note}"` : `patient "${patient}"`;
    if (!patientId) throw new ChartlineError("NOT_FOUND", `There is no ${what}.`);
    audit(note ? "deleteNote" : "deletePatient", [patientId]);
    say(`Deleted ${what}.`);
  });
}
