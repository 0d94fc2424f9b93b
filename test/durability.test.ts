import Database from "better-sqlite3";
import fc from "fast-check";
import { cpSync, readdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { FORMAT_VERSION } from "../src/store/store";
import {
  chartline,
  folder,
  jsonLines,
  launch,
  MAIN,
  manyNotes,
  notesFile,
  parseLines,
  serve,
  STORES,
} from "./support/chartline";
import { startNeo4j } from "./support/neo4j";
import { start, until } from "./support/processes";
import { describeWith } from "./support/tools";

/** KILLS=100 is the full test. */
const KILLS = Number(process.env.KILLS ?? 3);
const FIXTURES = "test/fixtures/formats";

const stored = async (data, env?) => parseLines((await chartline(["export", "notes", "--data", data], env)).stdout);
const hasStored = (data) => () =>
  readdirSync(data).includes("audit.log") && readFileSync(join(data, "audit.log"), "utf8").includes("ingest");
const childrenOf = ({ pid }) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean).map(Number);

test(
  "after SIGKILL at any moment, every acknowledged note is there, and every note is whole",
  async () => {
    const [data, acknowledged] = [folder(), []];
    for (const [round, delay] of fc.sample(fc.integer({ min: 0, max: 500 }), { seed: 9, numRuns: KILLS }).entries()) {
      const server = await serve({ data });
      const send = async (lane) => {
        for (const note of manyNotes(500, 5))
          acknowledged.push(...(await server.ingest([{ ...note, id: `${round}-${lane}-${note.id}` }])));
      };
      const sending = Promise.allSettled([0, 1, 2].map(send));
      await until(() => acknowledged.length);
      await sleep(delay);
      await server.stop("SIGKILL");
      await sending;
    }
    const notes = await stored(data);
    expect(acknowledged.filter(({ noteId }) => !notes.some(({ id }) => id === noteId))).toEqual([]);
    expect(
      notes.filter(({ text, mentions, links }) => mentions.at(-1).end !== text.length - 2 || !links.length),
    ).toEqual([]);
    const database = new Database(join(data, "chartline.db"));
    expect(database.pragma("integrity_check", { simple: true })).toBe("ok");
    database.close();
  },
  60_000 + KILLS * 20_000,
);

test.each(["SIGKILL", "SIGTERM"])(
  "an ingest stopped by %s carries on without reading again what it stored",
  async (signal) => {
    const [data, file] = [folder(), notesFile(manyNotes(150))];
    const first = launch(["ingest", file, "--data", data, "--processes", "1"]);
    await until(hasStored(data));
    expect((await first.stop(signal)).status).not.toBe(0);
    const before = (await stored(data)).length;
    expect((await chartline(["ingest", file, "--data", data])).stderr).toContain(
      `${before} unchanged, ${150 - before} stored, 0 refused`,
    );
  },
);

test("SIGTERM lets the server finish the notes in hand", async () => {
  const server = await serve();
  const reply = server.ingest(manyNotes(60));
  await until(hasStored(server.data));
  expect((await server.stop()).status).toBe(0);
  expect((await reply).map(({ status }) => status)).toEqual(Array(60).fill("STORED"));
});

(process.platform === "linux" ? test : test.skip)("the death of an inference process loses nothing", async () => {
  const server = await serve();
  const reply = server.ingest(manyNotes(60));
  await until(hasStored(server.data));
  process.kill(childrenOf(server.run.child)[0], "SIGKILL");
  expect((await reply).map(({ status }) => status)).toEqual(Array(60).fill("STORED"));
  expect((await fetch(`${server.url}/health`)).status).toBe(200);
  await server.stop();
});

test("a full disk is a clear error, and the ingest completes once there is room", async () => {
  const [data, file] = [folder(), notesFile(manyNotes(80))];
  const full = await start("bash", [
    "-c",
    'ulimit -f 150; exec "$@"',
    "-",
    process.execPath,
    MAIN,
    "ingest",
    file,
    "--data",
    data,
  ]).ended;
  expect([full.status, full.stderr]).toEqual([1, expect.stringContaining("free space")]);
  const acknowledged = Number(/(\d+) stored/.exec(full.stderr)?.[1] ?? 0);
  expect((await stored(data)).length).toBeGreaterThanOrEqual(acknowledged);
  expect((await chartline(["ingest", file, "--data", data])).status).toBe(0);
  expect(await stored(data)).toHaveLength(80);
});

describe.each(STORES)("%s", (_, emptied) => {
  test("ingest runs beside a server that writes to the same patient", async () => {
    const env = await emptied();
    const [server, notes] = [await serve({ env }), manyNotes(60, 1)];
    const command = chartline(["ingest", notesFile(notes.slice(20)), "--data", server.data], env);
    for (const note of notes.slice(0, 20)) await server.ingest([note]).then(() => server.patient("p0", "noteCount"));
    expect((await command).status).toBe(0);
    expect(await server.patient("p0", "noteCount")).toEqual({ noteCount: 60 });
    await server.stop();
  });

  describe.each(Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1))("format %i", (version) => {
    test("a stored file opens whole, and its backup restores here with its corrections", async () => {
      const [old, data, env] = [folder(), folder(), await emptied()];
      const fixture = join(FIXTURES, `${version}`);
      cpSync(join(fixture, "chartline.db"), join(old, "chartline.db"));
      const backup = join(old, "backup.jsonl.gz");
      await chartline(["backup", backup, "--data", old]);
      expect((await chartline(["restore", backup, "--data", data], env)).status).toBe(0);
      const expected = parseLines(readFileSync(join(fixture, "backup.jsonl"), "utf8")).slice(1, -1);
      expect(parseLines((await chartline(["backup", "-", "--data", data], env)).stdout).slice(1, -1)).toEqual(expected);
      expect((await chartline(["restore", join(fixture, "backup.jsonl"), "--data", data], env)).stderr).toContain(
        `${expected.length} unchanged`,
      );
      expect(expected.flatMap(({ corrections }) => corrections.map(({ kind }) => kind)).sort()).toEqual([
        "ASSERTION",
        "LINK",
      ]);
      expect((await chartline(["timeline", "007", "--before", "rash", "--data", old])).stdout).toMatch(
        /^2022-03-04 +Heparin/m,
      );
    });
  });
});

test("a backup that was cut short is an error", async () => {
  const backup = join(folder(), "backup.jsonl");
  cpSync(join(FIXTURES, "1/backup.jsonl"), backup);
  truncateSync(backup, readFileSync(backup).lastIndexOf('{"notes"'));
  expect(await chartline(["restore", backup, "--data", folder()])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("cut short"),
  });
});

describeWith("Neo4j")("when Neo4j restarts", () => {
  test("health says so, and an ingest waits and stores every note", async () => {
    const [home, data] = [folder(), folder()];
    let neo4j = await startNeo4j(home);
    const server = await serve({ env: neo4j.env });
    try {
      const [ingest, notes] = [launch(["ingest", "-", "--data", data, "--processes", "1"], neo4j.env), manyNotes(200)];
      ingest.child.stdin.write(jsonLines(notes.slice(0, 150)));
      await until(hasStored(data));
      await neo4j.stop();
      ingest.child.stdin.end(jsonLines(notes.slice(150)));
      expect(await (await fetch(`${server.url}/health`)).json()).toMatchObject({ store: false });
      neo4j = await startNeo4j(home, neo4j.port);
      expect((await ingest.ended).stderr).toMatch(/ 0 refused\.\n$/);
      expect(await stored(data, neo4j.env)).toHaveLength(200);
      expect((await fetch(`${server.url}/health`)).status).toBe(200);
    } finally {
      await server.stop();
      await neo4j.stop();
    }
  });
});
