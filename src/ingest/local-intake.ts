import { LRUCache } from "lru-cache";
import { randomUUID } from "node:crypto";
import { publicMessage } from "../note/errors";
import type { Note } from "../note/note";
import type { Ingestor } from "./ingestor";
import {
  JOB_RETENTION_SECONDS,
  refusal,
  weightOf,
  type Delivery,
  type IngestResult,
  type Intake,
  type JobProgress,
} from "./intake";

/** Ingests in this process. Its jobs are remembered only while it runs. */
export class LocalIntake implements Intake {
  private readonly inHand = new Map<Promise<unknown>, Note>();
  private readonly jobs = new LRUCache<string, JobProgress>({ max: 1000, ttl: JOB_RETENTION_SECONDS * 1000 });

  constructor(private readonly ingestor: Ingestor) {}

  ingest(delivery: Delivery): Promise<IngestResult> {
    const result = this.ingestor.ingest(delivery).finally(() => this.inHand.delete(result));
    this.inHand.set(result, delivery.note);
    return result;
  }

  async submit(items: readonly (Delivery | IngestResult)[]): Promise<string> {
    const job: JobProgress = { id: randomUUID(), total: items.length, results: [] };
    this.jobs.set(job.id, job);
    for (const item of items) {
      if (!("note" in item)) job.results.push(item);
      else
        void this.ingest(item)
          .catch((error: unknown) => refusal(item.note.id, publicMessage(error)))
          .then((result) => job.results.push(result));
    }
    return job.id;
  }

  async progress(jobId: string): Promise<JobProgress | undefined> {
    return this.jobs.get(jobId);
  }

  async waiting(): Promise<number> {
    return [...this.inHand.values()].reduce((sum, note) => sum + weightOf(note), 0);
  }

  finish(matches: (note: Note) => boolean): Promise<unknown> {
    return Promise.allSettled([...this.inHand].flatMap(([result, note]) => (matches(note) ? result : [])));
  }

  async close(): Promise<void> {
    await this.finish(() => true);
  }
}
