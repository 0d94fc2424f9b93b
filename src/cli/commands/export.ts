import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { namer } from "../../concepts/namer";
import { csvLine } from "../../formats/csv-line";
import { toBrat } from "../../formats/writers/brat";
import { toI2b2 } from "../../formats/writers/i2b2";
import { COHORT_COLUMNS, NOTE_NLP_COLUMNS, noteNlpRows } from "../../formats/writers/omop";
import { badInput } from "../../note/errors";
import type { ExtractedNote } from "../../note/note";
import type { NoteRecord } from "../../note/record";
import { allRecords } from "../../query/catalogue";
import type { Audit, Charts } from "../../query/charts";
import { Cohort } from "../../query/cohort";
import { everyPage } from "../../query/paging";
import { AuditedRecords } from "../audited-records";
import { readDefinition } from "../definition";
import { using } from "../open";
import type { StoreFlags } from "../options";
import { jsonLine, plural, say } from "../terminal";
import { writeOut } from "../write-out";

interface Flags extends StoreFlags {
  out?: string;
  patient?: string;
  corrected?: boolean;
  cohort?: string;
  cohortId: number;
}

const FILES: Record<string, (note: ExtractedNote) => Record<string, string>> = {
  brat: (note) => ({ txt: note.text, ann: toBrat(note) }),
  i2b2: (note) => ({ xml: toI2b2(note) }),
};

/** An id may hold anything, so what a path would read as more than a name is escaped. */
const fileName = (id: string): string =>
  id.replace(/[%/\\:*?"<>|~.]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);

async function* noteLines(
  format: string,
  records: AsyncIterable<NoteRecord>,
  { vocabulary }: Charts,
): AsyncGenerator<string> {
  if (format !== "notes") yield csvLine(NOTE_NLP_COLUMNS);
  let id = 0;
  for await (const record of records) {
    if (format === "notes") yield jsonLine(record.note);
    else
      yield noteNlpRows(record, namer(vocabulary), (key) => vocabulary.conceptId(key))
        .map((row) => csvLine([++id, ...row]))
        .join("");
  }
}

/** An episode runs from the exposure to the outcome. OMOP needs whole dates, so a rough onset gives its latest day. */
async function* cohortLines(flags: Flags, charts: Charts, audit: Audit): AsyncGenerator<string> {
  if (!flags.cohort) throw badInput("omop-cohort needs --cohort with a definition file.");
  const cohort = await Cohort.run(await readDefinition(flags.cohort), charts);
  yield csvLine(COHORT_COLUMNS);
  for await (const member of everyPage((page) => cohort.members("INCLUDED", page))) {
    const { exposure, outcome } = await member.details();
    const [start, end] = [exposure?.onset.latest, outcome?.onset.latest];
    audit("export", [member.patientId]);
    if (start) yield csvLine([flags.cohortId, member.patientId, start, end ?? start]);
    else say(`left out: ${member.patientId} is included, but has no date for cohort_start_date`);
  }
}

export async function run(format: string, flags: Flags): Promise<void> {
  await using(flags, "existing", async ({ charts }, audit) => {
    if (format === "omop-cohort") return writeOut(cohortLines(flags, charts, audit), flags.out);
    const isWanted = ({ corrections }: NoteRecord): boolean => !flags.corrected || corrections.length > 0;
    const records = new AuditedRecords(allRecords(charts, flags.patient), "export", audit, isWanted);
    if (!(format in FILES)) await writeOut(noteLines(format, records, charts), flags.out);
    else if (!flags.out) throw badInput(`${format} is a file for each note, so it needs --out with a folder.`);
    else {
      for await (const { note } of records) {
        const folder = join(flags.out, fileName(note.patientId));
        const name = [note.date?.slice(0, 10), fileName(note.id)].filter(Boolean).join("_");
        mkdirSync(folder, { recursive: true });
        for (const [extension, content] of Object.entries(FILES[format](note)))
          writeFileSync(join(folder, `${name}.${extension}`), content);
      }
    }
    say(`Exported ${plural(records.count, "note")}.`);
  });
}
