import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startNeo4j } from "./neo4j";
import { TOOLS } from "./tools";

export default async function setup() {
  for (const name of Object.keys(process.env))
    if (/^(NEO4J_|REDIS_URL|CHARTLINE_(?!PYTHON))/.test(name)) delete process.env[name];
  process.env.TEST_FOLDER = mkdtempSync(join(tmpdir(), "chartline-test-"));
  const found = Object.keys(TOOLS).filter((tool) => !process.env.TEST_WITHOUT?.includes(tool) && TOOLS[tool].found());
  process.env.TEST_TOOLS = found.join(",");
  for (const [tool, { needs }] of Object.entries(TOOLS).filter(([tool]) => !found.includes(tool))) {
    if (process.env.CI) throw new Error(`The ${tool} tests need ${needs}.`);
    console.log(`\nLeaving out the ${tool} tests, which need ${needs}.`);
  }
  if (!found.includes("Neo4j")) return;
  globalThis.neo4j = await startNeo4j(join(process.env.TEST_FOLDER, "neo4j"));
  process.env.TEST_NEO4J = JSON.stringify(globalThis.neo4j.env);
}
