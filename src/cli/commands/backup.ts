import { backupLines } from "../../formats/backup";
import { allRecords } from "../../query/catalogue";
import { FORMAT_VERSION } from "../../store/store";
import { AuditedRecords } from "../audited-records";
import { using } from "../open";
import type { StoreFlags } from "../options";
import { plural, say } from "../terminal";
import { writeOut } from "../write-out";

export async function run(file: string, flags: StoreFlags): Promise<void> {
  await using(flags, "existing", async (chartline, audit) => {
    const records = new AuditedRecords(allRecords(chartline), "backup", audit);
    await writeOut(backupLines(records, FORMAT_VERSION), file);
    say(`Backed up ${plural(records.count, "note")}.`);
  });
}
