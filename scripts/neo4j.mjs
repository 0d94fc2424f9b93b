// Runs a real Neo4j Community on loopback, without Docker: npm run neo4j -- [--port N] [--data DIR] [--fetch-only]
import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import neo4j from "neo4j-driver";

const VERSION = "5.26.30";
const CACHE = fileURLToPath(new URL(`../.cache/neo4j-${VERSION}`, import.meta.url));
const { values } = parseArgs({
  options: {
    port: { type: "string", default: "7687" },
    data: { type: "string", default: ".chartline/neo4j" },
    memory: { type: "string", default: "1g" },
    "fetch-only": { type: "boolean" },
  },
});

function fetchJars() {
  if (existsSync(join(CACHE, "ready"))) return;
  console.error(`Fetching Neo4j ${VERSION} with Maven, once.`);
  mkdirSync(CACHE, { recursive: true });
  const artifact = `<groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>${VERSION}</version>`;
  const project =
    "<modelVersion>4.0.0</modelVersion><groupId>local</groupId><artifactId>jars</artifactId><version>1</version>";
  writeFileSync(
    join(CACHE, "pom.xml"),
    `<project>${project}<dependencies><dependency>${artifact}</dependency></dependencies></project>`,
  );
  execFileSync("mvn", ["-q", "-B", "dependency:copy-dependencies", "-DoutputDirectory=lib"], {
    cwd: CACHE,
    stdio: [0, 2, 2],
  });
  writeFileSync(join(CACHE, "ready"), "");
}

function start(home) {
  const settings = {
    "server.bolt.enabled": true,
    "server.bolt.listen_address": `127.0.0.1:${values.port}`,
    "server.bolt.advertised_address": `127.0.0.1:${values.port}`,
    "server.http.enabled": false,
    "server.memory.pagecache.size": values.memory,
    "dbms.security.auth_enabled": true,
    "dbms.usage_report.enabled": false,
    "db.tx_log.preallocate": false,
  };
  mkdirSync(join(home, "conf"), { recursive: true, mode: 0o700 });
  writeFileSync(
    join(home, "conf/neo4j.conf"),
    Object.entries(settings)
      .map(([name, value]) => `${name}=${value}\n`)
      .join(""),
  );
  const opens = ["java.nio", "java.io", "sun.nio.ch"].map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`);
  const main = ["org.neo4j.server.CommunityEntryPoint", `--home-dir=${home}`, `--config-dir=${join(home, "conf")}`];
  const server = spawn("java", [`-Xmx${values.memory}`, ...opens, "-cp", join(CACHE, "lib/*"), ...main], {
    stdio: ["ignore", 2, 2],
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => server.kill());
  server.on("exit", (status) => process.exit(status ?? 0));
  process.on("exit", () => server.kill());
}

/** Waits for Bolt, which opens only once the databases have started. */
async function connect(uri, password) {
  const driver = neo4j.driver(uri, neo4j.auth.basic("neo4j", password));
  const isStarting = (error) => (error.code === "ServiceUnavailable" ? true : Promise.reject(error));
  while (await driver.verifyAuthentication({ database: "system" }).then(() => false, isStarting)) await setTimeout(200);
  return driver;
}

/** A new database has the password "neo4j", which must be changed before anything else. */
async function setPassword(uri, password) {
  const driver = await connect(uri, "neo4j");
  await driver.executeQuery(
    "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $password",
    { password },
    { database: "system" },
  );
  await driver.close();
}

fetchJars();
if (!values["fetch-only"]) {
  process.umask(0o077);
  const [home, uri] = [resolve(values.data), `bolt://127.0.0.1:${values.port}`];
  const passwordFile = join(home, "password");
  start(home);
  if (existsSync(passwordFile)) await (await connect(uri, readFileSync(passwordFile, "utf8"))).close();
  else {
    const password = randomBytes(18).toString("hex");
    await setPassword(uri, password);
    writeFileSync(passwordFile, password);
  }
  console.log(`export NEO4J_URI=${uri} NEO4J_USERNAME=neo4j NEO4J_PASSWORD=${readFileSync(passwordFile, "utf8")}`);
}
