import { describeDating } from "../../note/dating";
import { badInput } from "../../note/errors";
import { Cohort } from "../../query/cohort";
import { everyPage } from "../../query/paging";
import { readDefinition } from "../definition";
import { using } from "../open";
import type { OutputFormat, StoreFlags } from "../options";
import { printRows, table, type Row } from "../rows";
import { jsonLine, print, say } from "../terminal";

interface Flags extends StoreFlags {
  format: OutputFormat;
  exposure?: string[];
  outcome?: string[];
  minDays?: number;
  maxDays?: number;
  all?: boolean;
}

export async function run(file: string | undefined, flags: Flags): Promise<void> {
  const { exposure, outcome, minDays, maxDays, format } = flags;
  if (!file && !(exposure && outcome)) throw badInput("Give a definition file, or --exposure and --outcome.");
  const given = Object.entries({ exposure, outcome, minDays, maxDays }).filter(([, value]) => value !== undefined);
  const definition = { ...(file ? await readDefinition(file) : {}), ...Object.fromEntries(given) };
  await using(flags, "existing", async ({ charts }, audit) => {
    const cohort = await Cohort.run(definition, charts);
    const members: Row[] = [];
    for (const verdict of ["INCLUDED", "UNDETERMINED", ...(flags.all ? ["EXCLUDED" as const] : [])] as const) {
      for await (const member of everyPage((page) => cohort.members(verdict, page))) {
        const { patientId, reason } = member;
        const { indexDate, confidence, evidence, ...events } = await member.details();
        const dates = {
          exposure: describeDating(events.exposure?.onset),
          outcome: describeDating(events.outcome?.onset),
        };
        const quotes = evidence
          .map(({ noteId, quote }) => (format === "table" ? quote : `[${noteId}] ${quote}`))
          .join(" ");
        members.push({
          patientId,
          verdict,
          reason,
          ...(format !== "table" && { indexDate, confidence }),
          ...dates,
          evidence: quotes,
        });
      }
    }
    audit(
      "cohort",
      members.map(({ patientId }) => String(patientId)),
    );
    if (cohort.unknownPatientIds.length) say(`Not in the store: ${cohort.unknownPatientIds.join(", ")}`);
    const [attrition, stamp] = [await cohort.attrition(), await cohort.stamp()];
    if (format === "json") return print(jsonLine({ stamp, attrition, members }, 2));
    if (format === "table") await print(`${table(attrition.map((row) => ({ ...row })))}\n`);
    await printRows(members, format);
    say(`Model ${stamp.models.join(", ")}; vocabulary ${stamp.vocabulary}; definition ${stamp.definitionHash}.`);
  });
}
