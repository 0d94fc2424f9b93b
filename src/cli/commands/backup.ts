import { backupLines } from "../../formats/backup";
import type { NoteRecord } from "../../note/record";
import { allRecords } from "../../query/catalogue";
import { FORMAT_VERSION } from "../../store/store";
import { using } from "../open";
import type { StoreFlags } from "../options";
import { plural, say } from "../terminal";
import { writeOut } from "../write-out";

export async function run(file: string, flags: StoreFlags): Promise<void> {
  await using(flags, "existing", async (chartline, audit) => {
    let count = 0;
    async function* records(): AsyncGenerator<NoteRecord> {
      for await (const record of allRecords(chartline)) {
        audit("backup", [record.note.patientId]);
        count++;
        yield record;
      }
    }
    await writeOut(backupLines(records(), FORMAT_VERSION), file);
    say(`Backed up ${plural(count, "note")}.`);
  });
}
