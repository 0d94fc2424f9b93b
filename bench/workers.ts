import { spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import type { Note } from "../src/note/note";
import { command, fileOf, launch, printed, report, scratch, stop } from "./measure";

const REDIS_PORT = "16379";

/** Into an empty Neo4j, which shares the cores: half of the notes directly, and half through Redis. */
export async function benchWorkers(notes: Note[], neo4j: object): Promise<void> {
  const rate = async (half: number, env: object): Promise<number> => {
    const some = notes.filter((_, index) => index % 2 === half);
    return (1000 * some.length) / (await command(["ingest", fileOf(some), "--data", scratch()], env)).ms;
  };
  report("Neo4j: notes ingested", await rate(0, neo4j), "a second");

  const redis = spawn("redis-server", ["--port", REDIS_PORT, "--bind", "127.0.0.1", "--save", "", "--dir", scratch()]);
  await printed(redis, /Ready to accept/);
  const env = { ...neo4j, REDIS_URL: `redis://127.0.0.1:${REDIS_PORT}` };
  const workers = Array.from({ length: availableParallelism() }, () =>
    launch(["dist/cli/main.js", "worker", "--processes", "1", "--data", scratch()], env),
  );
  try {
    report(`Neo4j: notes ingested through Redis, by ${workers.length} workers`, await rate(1, env), "a second");
  } finally {
    await Promise.all(workers.map(stop));
    await stop(redis);
  }
  const time = async (...args: string[]): Promise<void> =>
    report(`Neo4j: \`${args[0]}\``, (await command([...args, "--data", scratch()], neo4j)).ms, "ms");
  await time("timeline", notes[0].patientId);
  await time("cohort", "--exposure", "antibiotic", "--outcome", "pain");
  await time("export", "notes");
}
