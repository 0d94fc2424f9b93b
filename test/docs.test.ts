import { printSchema } from "graphql";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildSchema } from "../src/api/schema";
import { serve } from "./support/chartline";

const PAGES = [
  "README.md",
  "models/README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => join("docs", name)),
];
const schema = buildSchema();

test("the emitted SDL is the code's (npm run schema rewrites it)", () =>
  expect(readFileSync("schema/schema.graphql", "utf8")).toBe(`${printSchema(schema)}\n`));

test("every field and argument is described", () => {
  const types = Object.values(schema.getTypeMap()).filter(({ name }) => !name.startsWith("__"));
  const fields = types.flatMap((type) => Object.values(type.getFields?.() ?? {}));
  expect(
    fields
      .flatMap((field) => [field, ...(field.args ?? [])])
      .filter(({ description }) => !description)
      .map(({ name }) => name),
  ).toEqual([]);
});

test("every link between pages leads somewhere", () => {
  const links = PAGES.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/\]\((?!http|#)([^)#]+)/g)].map(([, target]) =>
      join(dirname(page), target),
    ),
  );
  expect(links.filter((target) => !existsSync(target))).toEqual([]);
});

describe("on the sample patients", () => {
  let server;
  beforeAll(async () => (server = await serve({ command: "demo" })));
  afterAll(() => server.stop());

  const examples = PAGES.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/```graphql\n(.*?)```(?:\s*```json\n(.*?)```)?/gs)].map(
      ([, query, answer]) => [page, query, answer],
    ),
  );

  test.each(examples)("example %# of %s runs, and gives the answer shown", async (_, query, answer) => {
    const data = await server.ask(query);
    expect(data).toEqual(answer ? JSON.parse(answer) : expect.any(Object));
    expect(Object.values(data)).not.toContain(null);
  });
});
