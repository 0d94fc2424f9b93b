import { describeDating } from "../../note/dating";
import { ChartlineError } from "../../note/errors";
import { STATUSES } from "../../query/filter";
import { everyPage } from "../../query/paging";
import { TermMatch } from "../../query/terms";
import { using } from "../open";
import type { OutputFormat, StoreFlags } from "../options";
import { printRows, type Row } from "../rows";
import { say } from "../terminal";

interface Flags extends StoreFlags {
  format: OutputFormat;
  before?: string;
  after?: string;
  all?: boolean;
}

export async function run(patientId: string, flags: Flags): Promise<void> {
  await using(flags, "existing", async (chartline, audit) => {
    const patient = await chartline.patient(patientId);
    if (!patient) throw new ChartlineError("NOT_FOUND", `There is no patient "${patientId}".`);
    audit("timeline", [patientId]);
    const [term, filter] = [flags.before ?? flags.after, flags.all ? { statuses: [...STATUSES] } : undefined];
    if (term !== undefined && !patient.firstOccurrence(term)) {
      await new TermMatch(term, chartline.charts).insist();
      say(`"${term}" never happened to this patient.`);
    }
    const rows: Row[] = [];
    for await (const each of everyPage((page) =>
      patient[flags.before ? "before" : flags.after ? "after" : "timeline"]({ ...page, term, filter }),
    )) {
      const { id, name, type, concept, status, onset, end } = each;
      const [{ noteId, quote }] = each.evidence();
      if (flags.format === "table")
        rows.push({
          onset: describeDating(onset),
          event: name,
          type,
          ...(flags.all && { status }),
          end: describeDating(end),
          evidence: quote,
        });
      else
        rows.push({
          id,
          name,
          concept,
          type,
          status,
          onset: onset.value,
          earliest: onset.earliest,
          latest: onset.latest,
          end: end?.value,
          confidence: onset.confidence,
          noteId,
          quote,
        });
    }
    await printRows(rows, flags.format);
  });
}
