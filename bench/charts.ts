// Scores the answers to labelled charts, overall and by confidence: npm run charts -- FILE...
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Chartline, type Note } from "../src";

interface Check {
  kind: "order" | "date" | "absent" | "cohort";
  a?: string;
  b?: string;
  event?: string;
  exposure?: string;
  outcome?: string;
  minDays?: number;
  maxDays?: number;
  expect?: string;
}

const ABSTENTIONS = ["UNKNOWN", "UNDETERMINED", "undated"];
const BANDS = [0.95, 0.85, 0.7, 0];

async function answer(chartline: Chartline, id: string, check: Check): Promise<{ got: string; confidence?: number }> {
  const patient = (await chartline.patient(id))!;
  if (check.kind === "order") {
    const { relation, confidence } = patient.order({ term: check.a }, { term: check.b });
    return { got: relation, confidence };
  }
  if (check.kind === "cohort") {
    const { exposure, outcome, minDays, maxDays } = check;
    const cohort = await chartline
      .cohort({ exposure: [exposure!], outcome: [outcome!], minDays, maxDays, patientIds: [id] })
      .catch(() => undefined);
    const verdict = (["INCLUDED", "EXCLUDED"] as const).find((each) => cohort?.count(each));
    const [member] = verdict ? (await cohort!.members(verdict, {})).nodes : [];
    return { got: verdict ?? "UNDETERMINED", confidence: (await member?.details())?.confidence };
  }
  const found = patient.firstOccurrence(check.event!);
  if (check.kind === "absent") return { got: found ? "present" : "absent" };
  return { got: found?.onset.value?.slice(0, 10) ?? "undated", confidence: found?.onset.confidence };
}

async function main(chartline: Chartline): Promise<void> {
  const results: { file: string; right: boolean; wrong: boolean; confidence?: number }[] = [];
  const share = (some: typeof results, key: "right" | "wrong"): string =>
    `${((100 * some.filter((each) => each[key]).length) / some.length).toFixed(1)}%`;
  for (const file of process.argv.slice(2)) {
    for (const line of readFileSync(file, "utf8").trim().split("\n")) {
      const { patient, notes, checks } = JSON.parse(line) as { patient: string; notes: Note[]; checks: Check[] };
      await chartline.ingest(notes.map((note) => ({ ...note, patientId: patient })));
      for (const check of checks) {
        const [{ got, confidence }, expected] = [await answer(chartline, patient, check), check.expect ?? "absent"];
        // A coarser date misses, but misleads no one.
        const commits = !ABSTENTIONS.includes(got) && (got === expected || !expected.startsWith(got));
        results.push({
          file,
          right: got === expected,
          wrong: commits && got !== expected,
          confidence: commits ? confidence : undefined,
        });
      }
    }
    const own = results.filter((result) => result.file === file);
    console.log(`${file}: ${share(own, "right")} of ${own.length} right, ${share(own, "wrong")} confidently wrong`);
  }
  for (const [index, least] of BANDS.entries()) {
    const band = results.filter(({ confidence = -1 }) => confidence >= least && confidence < (BANDS[index - 1] ?? 2));
    console.log(`confidence from ${least}: ${share(band, "right")} of ${band.length} right`);
  }
}

const data = mkdtempSync(join(tmpdir(), "chartline-"));
void Chartline.open({ data }).then((chartline) =>
  main(chartline).finally(() => chartline.close().then(() => rmSync(data, { recursive: true }))),
);
