import { useState, type ReactNode } from "react";
import { csvLine } from "../../src/formats/csv-line";
import { describeDating } from "../../src/note/dating";
import { allPages, ask, PAGE_INFO, useLoad, type Page } from "./api";
import { EVIDENCE, inWords, type Evidence, type Occurrence } from "./model";
import { Quote } from "./quote";
import { patientLink } from "./route";
import { Problem, When } from "./status";

const VERDICTS = ["INCLUDED", "UNDETERMINED", "EXCLUDED"] as const;
type Verdict = (typeof VERDICTS)[number];

const SUMMARY = `query ($input: CohortInput!) { cohort(input: $input) {
  attrition { step excluded undetermined remaining }
  stamp { models vocabulary definition definitionHash }
  ${VERDICTS.map((verdict) => `${verdict}: members(verdict: ${verdict}, first: 0) { totalCount }`).join(" ")}
} }`;
const MEMBERS = `query ($input: CohortInput!, $verdict: Verdict, $first: Int, $after: String) { cohort(input: $input) {
  members(verdict: $verdict, first: $first, after: $after) { ${PAGE_INFO} nodes {
    patientId verdict reason exposure { ...dated } outcome { ...dated } evidence { ${EVIDENCE} }
  } }
} } fragment dated on Occurrence { name onset { value earliest latest } }`;

interface Member {
  patientId: string;
  verdict: Verdict;
  reason: string;
  exposure: Occurrence | null;
  outcome: Occurrence | null;
  evidence: Evidence[];
}

type Summary = Record<Verdict, { totalCount: number }> & {
  attrition: { step: string; excluded: number; undetermined: number; remaining: number }[];
  stamp: { models: string[]; vocabulary: string; definition: string; definitionHash: string };
};

const members = async (input: object, verdict: Verdict, first: number, after: string | null): Promise<Page<Member>> =>
  (await ask<{ cohort: { members: Page<Member> } }>(MEMBERS, { input, verdict, first, after })).cohort.members;

function download(name: string, parts: string[]): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob(parts)),
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

async function downloadCsv(definition: object): Promise<void> {
  const lines = ["\uFEFF", csvLine(["patientId", "verdict", "reason", "exposure", "outcome", "evidence"])];
  for (const verdict of VERDICTS) {
    for (const { patientId, reason, exposure, outcome, evidence } of await allPages((after) =>
      members(definition, verdict, 1000, after),
    )) {
      lines.push(
        csvLine([
          patientId,
          verdict,
          reason,
          describeDating(exposure?.onset),
          describeDating(outcome?.onset),
          evidence.map(({ noteId, quote }) => `[${noteId}] ${quote}`).join(" "),
        ]),
      );
    }
  }
  download("cohort.csv", lines);
}

/** One page, with a button that turns into the next. */
function Members({
  definition,
  verdict,
  after = null,
}: {
  definition: object;
  verdict: Verdict;
  after?: string | null;
}): ReactNode {
  const page = useLoad(() => members(definition, verdict, 50, after), []);
  const [more, setMore] = useState(false);
  const dated = (event: Occurrence | null): string | false =>
    event !== null && `${event.name} ${describeDating(event.onset) || "(undated)"}`;
  return (
    <When loaded={page}>
      {({ nodes, pageInfo }) => (
        <>
          {!nodes.length && <p className="hint">No patient is {inWords(verdict)}.</p>}
          {nodes.map(({ patientId, reason, exposure, outcome, evidence }) => (
            <details key={patientId} className="member" open={verdict !== "EXCLUDED"}>
              <summary>
                <b>{patientId}</b> {[dated(exposure), dated(outcome)].filter(Boolean).join(" · ")}{" "}
                <span className="hint">{inWords(reason)}</span>
              </summary>
              {evidence.map((each, index) => (
                <p key={index}>
                  <span className="hint">{each.noteDate}</span> <Quote evidence={[each]} />
                </p>
              ))}
              <p>
                <a href={patientLink(patientId)}>Open the timeline</a>
              </p>
            </details>
          ))}
          {pageInfo.hasNextPage &&
            (more ? (
              <Members definition={definition} verdict={verdict} after={pageInfo.endCursor} />
            ) : (
              <button onClick={() => setMore(true)}>Show more</button>
            ))}
        </>
      )}
    </When>
  );
}

export function CohortResult({ definition }: { definition: object }): ReactNode {
  const summary = useLoad(async () => (await ask<{ cohort: Summary }>(SUMMARY, { input: definition })).cohort, []);
  const [verdict, setVerdict] = useState<Verdict>("INCLUDED");
  const [saving, setSaving] = useState<{ busy?: boolean; error?: string }>({});
  const save = (): void => {
    setSaving({ busy: true });
    downloadCsv(definition).then(
      () => setSaving({}),
      (error: Error) => setSaving({ error: error.message }),
    );
  };
  return (
    <When loaded={summary}>
      {({ attrition, stamp, ...counts }) => (
        <>
          <table className="attrition">
            <caption>Attrition</caption>
            <tbody>
              {attrition.map(({ step, excluded, undetermined, remaining }, index) => (
                <tr key={index}>
                  <th scope="row">{step}</th>
                  <td className="bar">
                    {[remaining, undetermined, excluded].map((count, part) => (
                      <span
                        key={part}
                        className={VERDICTS[part]}
                        style={{ width: `${(100 * count) / (attrition[0].remaining || 1)}%` }}
                      />
                    ))}
                  </td>
                  <td>
                    <b>{remaining}</b>{" "}
                    <span className="hint">
                      {excluded > 0 && `−${excluded} excluded`} {undetermined > 0 && `−${undetermined} undetermined`}
                    </span>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          <div className="row">
            {VERDICTS.map((each) => (
              <button key={each} aria-pressed={each === verdict} onClick={() => setVerdict(each)}>
                <span className={`dot ${each}`} /> {counts[each].totalCount} {inWords(each)}
              </button>
            ))}
            <span className="grow" />
            <button onClick={() => download("definition.json", [stamp.definition])}>Save definition</button>
            <button onClick={save} disabled={saving.busy}>
              {saving.busy ? "Preparing…" : "Download CSV"}
            </button>
          </div>
          <Problem>{saving.error}</Problem>
          <Members key={verdict} definition={definition} verdict={verdict} />
          <p className="hint">
            Model {stamp.models.join(", ")} · vocabulary {stamp.vocabulary} · definition {stamp.definitionHash}
          </p>
        </>
      )}
    </When>
  );
}
