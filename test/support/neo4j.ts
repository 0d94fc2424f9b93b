import neo4j from "neo4j-driver";
import { freePort, start } from "./processes";

export async function startNeo4j(folder, port?, memory = "1g") {
  port ??= await freePort();
  const run = start(process.execPath, ["scripts/neo4j.mjs", "--port", `${port}`, "--data", folder, "--memory", memory]);
  const [, settings] = await run.printed(/export (.*)\n/);
  return { port, env: Object.fromEntries(settings.split(" ").map((setting) => setting.split("="))), stop: run.stop };
}

export const neo4jEnv = () => JSON.parse(process.env.TEST_NEO4J);

export async function cypher(statement, parameters = {}) {
  const { NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD } = neo4jEnv();
  const driver = neo4j.driver(NEO4J_URI, neo4j.auth.basic(NEO4J_USERNAME, NEO4J_PASSWORD), {
    disableLosslessIntegers: true,
  });
  const { records } = await driver.executeQuery(statement, parameters).finally(() => driver.close());
  return records.map((record) => record.toObject());
}

export async function emptyNeo4j() {
  await cypher("MATCH (node) DETACH DELETE node");
  return neo4jEnv();
}
