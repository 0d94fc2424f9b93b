import { NoteFiles } from "../../formats/read-notes";
import { describeDating } from "../../note/dating";
import type { Note } from "../../note/note";
import { Chartline } from "../chartline";
import { readEnvironment } from "../environment";
import type { ModelFlags, ServerFlags, StoreFlags } from "../options";
import { DEMO_NOTES } from "../paths";
import { table } from "../rows";
import { serveUntilStopped } from "../server";
import { print } from "../terminal";

const PATIENT = "demo-hit";

/** Always embedded, so that sample patients never reach a real database. */
export async function run(flags: ServerFlags & StoreFlags & ModelFlags): Promise<void> {
  const chartline = await Chartline.open(flags);
  const notes: Note[] = [];
  for await (const entry of new NoteFiles([DEMO_NOTES])) if ("note" in entry) notes.push(entry.note);
  await chartline.ingest(notes);
  const { nodes } = (await chartline.patient(PATIENT))!.before({ term: "heparin" });
  const rows = nodes.map((each) => ({
    onset: describeDating(each.onset),
    event: each.name,
    evidence: each.evidence()[0].quote,
  }));
  await print(`What happened before heparin, for the patient ${PATIENT}:\n\n${table(rows)}\n`);
  await serveUntilStopped(chartline, flags, { tokens: readEnvironment().tokens });
}
