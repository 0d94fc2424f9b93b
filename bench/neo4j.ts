import { deepStrictEqual } from "node:assert";
import { randomUUID } from "node:crypto";
import { compare, connect, launch, median, scratch, serve } from "./measure";
import { BEFORE, COHORT, ORDER } from "./questions";
import { MIDDLING } from "./synthetic";

const onPatient = (field: string): string => `query ($id: ID!) { patients(where: { id: { eq: $id } }) { ${field} } }`;
const THEIRS = {
  before: onPatient('before(term: "heparin") { totalCount names }'),
  order: onPatient('order(a: "heparin", b: "stroke")'),
  cohort: '{ cohort(exposure: "heparin", outcome: "thrombocytopenia") { totalCount names } }',
};

/** The values of an answer, without its shape. */
const leaves = (value: unknown): unknown[] =>
  typeof value === "object" ? Object.values(value!).flatMap(leaves) : [value];

export async function benchNeo4j(env: object, patients: number): Promise<void> {
  const [ours, theirs] = [await serve(scratch(), env), await connect(launch(["bench/neo4j-baseline.mjs"], env))];
  async function race(
    what: string,
    ourQuery: string,
    theirQuery: string,
    runs: number,
    idOf: (run: number) => string,
  ): Promise<void> {
    // This pass also warms both up.
    for (let run = 0; run < runs; run++)
      deepStrictEqual(
        leaves(await ours.ask(ourQuery, { id: idOf(run) })),
        leaves(await theirs.ask(theirQuery, { id: idOf(run) })),
      );
    const ourMs = await median(runs, (run) => ours.ask(ourQuery, { id: idOf(run) }));
    compare(
      `Neo4j: ${what}`,
      ourMs,
      "@neo4j/graphql",
      await median(runs, (run) => theirs.ask(theirQuery, { id: idOf(run) })),
    );
  }
  try {
    for (const [name, query] of [
      ["before", BEFORE],
      ["order", ORDER],
    ] as const) {
      await race(`${name}, 10 notes`, query, THEIRS[name], 500, (run) => `middling${run % MIDDLING}`);
      await race(`${name}, 1,000 notes`, query, THEIRS[name], 50, () => "long");
    }
    await race(`cohort over ${patients} patients`, COHORT, THEIRS.cohort, 5, () => randomUUID());
    await race("the same cohort again, or its next page", COHORT, THEIRS.cohort, 21, () => "same");
  } finally {
    await Promise.all([ours.stop(), theirs.stop()]);
  }
}
