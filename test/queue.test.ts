import { Redis } from "ioredis";
import { QueueIntake, startWorker } from "../src/ingest/queue";
import { chartline, folder, launch, manyNotes, notesFile, serve } from "./support/chartline";
import { cypher, emptyNeo4j } from "./support/neo4j";
import { freePort, start, until } from "./support/processes";
import { describeWith } from "./support/tools";

describeWith("Redis", "Neo4j")("the queue", () => {
  let redisServer, redis, url;
  beforeAll(async () => {
    const port = await freePort();
    redisServer = start("redis-server", ["--port", `${port}`, "--bind", "127.0.0.1", "--save", "", "--dir", folder()]);
    await redisServer.printed(/Ready to accept/);
    redis = new Redis((url = `redis://127.0.0.1:${port}`));
  });
  afterAll(() => (redis.disconnect(), redisServer.stop()));

  async function everythingInRedis() {
    const readers = {
      hash: (key) => redis.hgetall(key),
      stream: (key) => redis.xrange(key, "-", "+"),
      string: (key) => redis.get(key),
    };
    return JSON.stringify(
      await Promise.all((await redis.keys("*")).map(async (key) => readers[await redis.type(key)]?.(key))),
    );
  }

  test("two workers store every note exactly once, though one is killed, and no text stays in Redis", async () => {
    const neo4j = await emptyNeo4j();
    const env = { ...neo4j, NEO4J_URI: neo4j.NEO4J_URI.replace("bolt", "neo4j"), REDIS_URL: url };
    const servers = [await serve({ env }), await serve({ env })];
    const submit = async (notes) =>
      (await servers[0].ask("mutation ($notes: [NoteInput!]!) { submitNotes(notes: $notes) { id } }", { notes }))
        .submitNotes.id;
    const progress = async (id) =>
      (await servers[1].ask(`{ job(id: "${id}") { done stored unchanged refused { noteId } } }`)).job;
    const notes = manyNotes(120, 10);
    const job = await submit([...notes, { id: "bad", patientId: "p0", text: " " }]);
    const newer = await submit(notes.slice(0, 20).map((note) => ({ ...note, text: `${note.text} Amended.` })));
    expect(await everythingInRedis()).toContain("Thrombocytopenia");

    const workers = [0, 1].map(() => launch(["worker", "--processes", "1", "--data", folder()], env));
    try {
      await Promise.all(workers.map((worker) => worker.printed(/working/)));
      await until(async () => (await progress(job)).stored > 10);
      await workers[0].stop("SIGKILL");
      await until(async () => (await progress(job)).done && (await progress(newer)).done);
      expect((await progress(job)).refused).toContainEqual({ noteId: "bad" });
      const rows = await cypher(
        "MATCH (:Patient)-[:HAS_NOTE]->(note) RETURN note.text ENDS WITH 'Amended.' AS amended, COUNT { (note)-->(:EVENT {text: 'bleeding'}) } AS events",
      );
      expect([
        rows.length,
        rows.filter(({ amended }) => amended).length,
        new Set(rows.map(({ events }) => events)),
      ]).toEqual([120, 20, new Set([3])]);

      expect(await servers[1].ingest([{ ...notes[30], id: "direct" }])).toMatchObject([{ status: "STORED" }]);
      expect((await chartline(["ingest", notesFile(notes.slice(100)), "--data", folder()], env)).stderr).toContain(
        "20 unchanged",
      );
      expect(await everythingInRedis()).not.toContain("Thrombocytopenia");
    } finally {
      await Promise.all([...servers, ...workers].map((each) => each.stop()));
    }
  });

  test("a note that always fails is reported, and blocks nothing", async () => {
    const failsOnFirst = {
      ingest: async ({ note }) =>
        note.id === "n0" ? Promise.reject(new Error(note.text)) : { noteId: note.id, status: "STORED" },
    };
    const [intake, stop] = [await QueueIntake.open(url), await startWorker(url, failsOnFirst, 1)];
    const job = await intake.submit(manyNotes(3).map((note) => ({ note, dayFirst: false, receivedAt: 1 })));
    const statuses = async (count) =>
      until(() =>
        intake.progress(job).then(({ results }) => results.length >= count && results.map(({ status }) => status)),
      );
    expect([await statuses(2), await statuses(3)]).toEqual([
      ["STORED", "STORED"],
      ["REFUSED", "STORED", "STORED"],
    ]);
    expect(await everythingInRedis()).not.toContain("Thrombocytopenia");
    await Promise.all([stop(), intake.close()]);
  });
});
