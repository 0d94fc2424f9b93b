import { randomUUID } from "node:crypto";
import { figure, median, type Server } from "./measure";
import { COHORT, INGEST, otherCohort } from "./questions";

const LIST = "{ totalCount nodes { name onset { value } } }";
const OF_A_PATIENT = {
  "`timeline`, with evidence": "timeline(first: 50) { nodes { name evidence { quote } } }",
  "`before`": `before(term: "heparin", first: 50) ${LIST}`,
  "`after`, within days": `after(term: "heparin", withinDays: 90, first: 50) ${LIST}`,
  "`during`": `during(term: "heparin", first: 50) ${LIST}`,
  "`between`": `between(a: "fever", b: "heparin", first: 50) ${LIST}`,
  "`unordered`": `unordered(term: "heparin", first: 50) ${LIST}`,
  "`order`, with its chain": 'order(a: "heparin", b: "stroke") { relation chain { rule } }',
  "`notes`, searched": 'notes(search: "heparin") { nodes { id } }',
};

const cohortWith = (input: string, fields: string): string =>
  `query ($id: String) { cohort(input: { name: $id, exposure: ["heparin"], outcome: ["thrombocytopenia"] ${input} }) { ${fields} } }`;
const OF_THE_STORE = {
  "`cohort`": COHORT,
  "`cohort`, with attrition": cohortWith("", "attrition { remaining }"),
  "`cohort`, with a window, a criterion and 50 members' evidence": cohortWith(
    'minDays: 2, maxDays: 5, criteria: [{ name: "No fever", terms: ["fever"], exclude: true, toDay: 0 }]',
    "members(first: 50) { nodes { evidence { quote } } }",
  ),
  "`concepts`": '{ concepts(search: "c", first: 10) { nodes { key patients } } }',
  "`patients`, searched": '{ patients(search: "long") { nodes { id } } }',
  "`note`, with its closure": '{ note(id: "n500") { mentions { id } inferredLinks { nodes { relation } } } }',
  "`correctAssertion`": 'mutation { correctAssertion(noteId: "visit", mentionId: "e1", polarity: NEGATIVE) { id } }',
};

/** A median in milliseconds for each feature, by its name. Those about a patient have one for each size of chart. */
export async function timeFeatures(server: Server): Promise<Map<string, string>> {
  const figures = new Map<string, string>();
  const warm = async (ask: () => Promise<unknown>): Promise<string> => {
    const until = performance.now() + 500;
    await median(() => performance.now() < until, ask);
    return figure(await median(11, ask));
  };
  for (const [name, field] of Object.entries(OF_A_PATIENT)) {
    const of = (id: string): Promise<string> => warm(() => server.ask(`{ patient(id: "${id}") { ${field} } }`));
    figures.set(name, `${await of("middling7")}; ${await of("long")}`);
  }
  const write = (): Promise<unknown> =>
    server.ask(INGEST, { notes: [{ id: "visit", patientId: "visitor", text: `Gout flared. ${randomUUID()}` }] });
  figures.set("`ingestNotes`, one sentence", await warm(write));
  for (const [name, query] of Object.entries(OF_THE_STORE))
    figures.set(name, await warm(() => server.ask(query, { id: randomUUID() })));
  figures.set(
    "`cohort`, with attrition, its terms not yet in memory",
    figure(await median(5, (run) => server.ask(otherCohort(run + 1)))),
  );
  figures.set("`deleteNote`", figure(await median(3, () => server.ask('mutation { deleteNote(id: "visit") }'), write)));
  await server.stop();
  return figures;
}

export function printFeatures(byStore: Record<string, Map<string, string>>): void {
  const columns = Object.values(byStore);
  if (!columns.length) return;
  console.log(`\n| Milliseconds | ${Object.keys(byStore).join(" | ")} |\n|---|${"---|".repeat(columns.length)}`);
  for (const name of columns[0].keys())
    console.log(`| ${name} | ${columns.map((each) => each.get(name)).join(" | ")} |`);
}
