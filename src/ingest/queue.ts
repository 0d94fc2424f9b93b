import { Queue, QueueEvents, Worker, type Job } from "bullmq";
import { Redis } from "ioredis";
import { randomUUID } from "node:crypto";
import { ChartlineError, publicMessage } from "../note/errors";
import type { Ingestor } from "./ingestor";
import {
  JOB_RETENTION_SECONDS,
  refusal,
  type Delivery,
  type IngestResult,
  type Intake,
  type JobProgress,
} from "./intake";

/** One note. `bulk` is its job, and its place there. */
type Item = Delivery & { bulk?: [jobId: string, place: number] };

const QUEUE = "chartline";
// Removal either way is what takes a note's text out of Redis.
const ITEM_OPTIONS = {
  attempts: 5,
  backoff: { type: "exponential", delay: 1000 },
  removeOnComplete: true,
  removeOnFail: true,
  stackTraceLimit: 0,
};
/** A worker that is silent this long is taken for dead, and its notes go to another. */
const LOCK_MS = 10_000;

const progressKey = (jobId: string): string => `chartline:job:${jobId}`;
const ignore = (): void => undefined;

async function connect(url: string): Promise<Redis> {
  // Once connected it reconnects by itself, so later errors need no answer.
  const redis = new Redis(url, { maxRetriesPerRequest: null, lazyConnect: true }).on("error", ignore);
  await redis.connect().catch(() => {
    redis.disconnect();
    throw new ChartlineError("UNAVAILABLE", "Redis cannot be reached. Check that it is running, and REDIS_URL.");
  });
  return redis;
}

/** Hands notes to workers through Redis, and holds no state that another server would need. */
export class QueueIntake implements Intake {
  private readonly pending = new Map<string, { delivery: Delivery; settle: (result: IngestResult | string) => void }>();

  private constructor(
    private readonly redis: Redis,
    private readonly queue: Queue<Item>,
    private readonly events: QueueEvents,
  ) {
    events.on("completed", ({ jobId, returnvalue }) =>
      this.pending.get(jobId)?.settle(returnvalue as unknown as IngestResult),
    );
    events.on("failed", ({ jobId, failedReason }) => this.pending.get(jobId)?.settle(failedReason));
    // Redis may have restarted empty. Adding a job that is still there does nothing.
    redis.on("ready", () =>
      this.pending.forEach(({ delivery }, jobId) => void queue.add("note", delivery, { jobId }).catch(ignore)),
    );
  }

  static async open(url: string): Promise<QueueIntake> {
    const connection = await connect(url);
    const queue = new Queue<Item>(QUEUE, { connection, defaultJobOptions: ITEM_OPTIONS }).on("error", ignore);
    // From a known place in the stream, so that no result can come before the listening starts.
    const [latest] = await connection.xrevrange(queue.toKey("events"), "+", "-", "COUNT", 1);
    const events = new QueueEvents(QUEUE, { connection, lastEventId: latest?.[0] ?? "0" }).on("error", ignore);
    return new QueueIntake(connection, queue, events);
  }

  async ingest(delivery: Delivery): Promise<IngestResult> {
    const jobId = randomUUID();
    try {
      const finished = new Promise<IngestResult | string>((settle) => this.pending.set(jobId, { delivery, settle }));
      await this.queue.add("note", delivery, { jobId });
      const result = await finished;
      return typeof result === "string" ? refusal(delivery.note.id, result) : result;
    } finally {
      this.pending.delete(jobId);
    }
  }

  async submit(items: readonly (Delivery | IngestResult)[]): Promise<string> {
    const jobId = randomUUID();
    const refused = items.flatMap((item, place) => ("note" in item ? [] : [place, JSON.stringify(item)]));
    await this.redis
      .multi()
      .hset(progressKey(jobId), "total", items.length, ...refused)
      .expire(progressKey(jobId), JOB_RETENTION_SECONDS)
      .exec();
    await this.queue.addBulk(
      items.flatMap((item, place) =>
        "note" in item ? { name: "note", data: { ...item, bulk: [jobId, place] } satisfies Item } : [],
      ),
    );
    return jobId;
  }

  async progress(id: string): Promise<JobProgress | undefined> {
    const { total, ...results } = await this.redis.hgetall(progressKey(id));
    return total
      ? {
          id,
          total: Number(total),
          results: Object.values(results).map((result) => JSON.parse(result) as IngestResult),
        }
      : undefined;
  }

  async waiting(): Promise<number> {
    if (this.redis.status !== "ready") throw new ChartlineError("UNAVAILABLE", "Redis cannot be reached.");
    return this.queue.count();
  }

  /** Notes on the queue are in no server's hands. */
  async finish(): Promise<void> {}

  async close(): Promise<void> {
    await Promise.all([this.events.close(), this.queue.close()]);
    this.redis.disconnect();
  }
}

/** Serves the queue until the function that it returns is called, which finishes the notes in hand. */
export async function startWorker(url: string, ingestor: Ingestor, concurrency: number): Promise<() => Promise<void>> {
  const connection = await connect(url);
  // By place, so that a note that is delivered twice is counted once.
  const report = async ({ bulk }: Item, result: IngestResult): Promise<IngestResult> => {
    if (bulk) await connection.hsetnx(progressKey(bulk[0]), String(bulk[1]), JSON.stringify(result));
    return result;
  };
  const work = async ({ data }: Job<Item>): Promise<IngestResult> => {
    const result = await ingestor
      .ingest(data)
      .catch((error: unknown) => Promise.reject(new Error(publicMessage(error))));
    return report(data, result);
  };
  const worker = new Worker<Item>(QUEUE, work, {
    connection,
    concurrency,
    lockDuration: LOCK_MS,
    stalledInterval: LOCK_MS / 2,
    maxStalledCount: 5,
  });
  worker.on("error", ignore).on("failed", (job, error) => {
    if (job?.finishedOn) report(job.data, refusal(job.data.note.id, error.message)).catch(ignore);
  });
  return async () => {
    await worker.close();
    connection.disconnect();
  };
}
