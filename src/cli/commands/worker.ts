import { once } from "node:events";
import { createLogger } from "../../api/logger";
import { startWorker } from "../../ingest/queue";
import { badInput } from "../../note/errors";
import { readEnvironment } from "../environment";
import { using } from "../open";
import type { ModelFlags, StoreFlags } from "../options";
import { stopSignal } from "../terminal";

/** Notes in hand for each that is being read: enough to cover the time that each spends in Redis and Neo4j. */
const DEPTH = 4;

export async function run(flags: StoreFlags & ModelFlags): Promise<void> {
  const { redisUrl } = readEnvironment();
  if (!redisUrl) throw badInput("A worker needs REDIS_URL and NEO4J_URI.");
  const stop = stopSignal();
  await using(flags, "create", async (chartline) => {
    const extractor = await chartline.extractor();
    const finish = await startWorker(redisUrl, await chartline.ingestor(), DEPTH * extractor.capacity);
    createLogger().info(extractor.readiness, "working");
    if (!stop.aborted) await once(stop, "abort");
    await finish();
  });
}
