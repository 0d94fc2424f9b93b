import { deepStrictEqual } from "node:assert";
import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { compare, connect, launch, mediansInTurn, scratch, serve, type Server } from "./measure";
import { BEFORE, COHORT, INGEST, ORDER } from "./questions";
import { MIDDLING } from "./synthetic";

interface Race {
  what: string;
  queries: [ours: string, theirs: string];
  /** As many again come first, to compare the answers and to warm both up. */
  runs: number;
  idOf: (run: number) => string;
  before?: () => Promise<unknown>;
}

const onPatient = (field: string): string => `query ($id: ID!) { patients(where: { id: { eq: $id } }) { ${field} } }`;
const QUERIES: Record<string, Race["queries"]> = {
  before: [BEFORE, onPatient('before(term: "heparin") { totalCount names }')],
  order: [ORDER, onPatient('order(a: "heparin", b: "stroke")')],
  cohort: [COHORT, '{ cohort(exposure: "heparin", outcome: "thrombocytopenia") { totalCount names } }'],
};

/** The values of an answer, without its shape. */
const leaves = (value: unknown): unknown[] =>
  typeof value === "object" ? Object.values(value!).flatMap(leaves) : [value];

function races(ours: Server, patients: number): Race[] {
  const middling = (run: number): string => `middling${run % MIDDLING}`;
  const write = (): Promise<unknown> =>
    ours.ask(INGEST, { notes: [{ id: "visit", patientId: "visitor", text: `Heparin was started. ${randomUUID()}` }] });
  // A deletion makes a server forget all that it holds.
  const forget = (): Promise<unknown> => write().then(() => ours.ask('mutation { deleteNote(id: "visit") }'));
  const cohort = { queries: QUERIES.cohort, runs: 35, idOf: () => randomUUID() };
  return [
    ...["before", "order"].flatMap((name) => [
      { what: `${name}, 10 notes`, queries: QUERIES[name], runs: 5000, idOf: middling },
      { what: `${name}, 1,000 notes`, queries: QUERIES[name], runs: 500, idOf: () => "long" },
    ]),
    {
      what: "before, 10 notes, after a pause",
      queries: QUERIES.before,
      runs: 100,
      idOf: middling,
      before: () => setTimeout(50),
    },
    { what: `a new cohort over ${patients} patients`, ...cohort },
    { what: "the same again, or its next page", ...cohort, idOf: () => "same" },
    { what: "a new cohort, straight after a write", ...cohort, before: write },
    { what: "a new cohort, its terms not yet in memory", ...cohort, runs: 15, before: forget },
  ];
}

export async function benchNeo4j(env: object, patients: number): Promise<void> {
  const servers = [await serve(scratch(), env), await connect(launch(["bench/neo4j-baseline.mjs"], env))];
  try {
    for (const { what, queries, runs, idOf, before } of races(servers[0], patients)) {
      const [ours, theirs] = servers.map(
        (server, side) => (run: number) => server.ask(queries[side], { id: idOf(run) }),
      );
      for (let run = 0; run < runs; run++) {
        await before?.();
        deepStrictEqual(leaves(await ours(run)), leaves(await theirs(run)));
      }
      const [ourMs, theirMs] = await mediansInTurn(runs, [ours, theirs], before);
      compare(`Neo4j: ${what}`, ourMs, "@neo4j/graphql", theirMs);
    }
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
}
