import { LRUCache } from "lru-cache";
import { namer } from "../concepts/namer";
import type { Vocabulary } from "../concepts/vocabulary";
import { chunks, obtain } from "../note/collections";
import { pack, unpack } from "../note/pack";
import { buildView } from "../reason/build-view";
import { Chart } from "../reason/chart";
import { VIEW_VERSION, type PatientView } from "../reason/view";
import type { DerivedView, Store } from "../store/store";
import { pacer } from "./pace";
import { postingsOf } from "./postings";

export type Audit = (action: string, patientIds: Iterable<string>) => void;

const REFRESH_BATCH = 32;
const FETCH_BATCH = 128;
/** Counted in packed bytes; a chart in memory takes about thirty times as much. */
const CACHE_BYTES = 12 * 1_048_576;
/** How long writes must pause before views are refreshed ahead of any query. */
const QUIET_MS = 1000;

/** Serves each patient's chart, never out of date: from memory, from the stored view, or rebuilt from the notes. */
export class Charts {
  private readonly version: string;
  private readonly cache = new LRUCache<string, { revision: string; chart: Chart }>({ maxSize: CACHE_BYTES });
  private readonly rebuilding = new Map<string, Promise<Chart | undefined>>();
  private refreshing: Promise<void> = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    readonly store: Store,
    readonly vocabulary: Vocabulary,
  ) {
    this.version = `${VIEW_VERSION}-${vocabulary.version}`;
  }

  async get(patientId: string): Promise<Chart | undefined> {
    const cached = this.cache.get(patientId);
    const stored = await this.store.view(patientId, this.version, cached?.revision);
    if (!stored) return void this.cache.delete(patientId);
    if (stored.revision === cached?.revision) return cached.chart;
    if (stored.view)
      return this.keep(patientId, stored.revision, new Chart(unpack<PatientView>(stored.view)), stored.view);
    const rebuild = (): Promise<Chart | undefined> =>
      this.rebuild([patientId], true).finally(() => this.rebuilding.delete(stored.revision));
    return obtain(this.rebuilding, stored.revision, rebuild);
  }

  /** Many charts, fetched in batches and not kept, so that a cohort does not push out those in use. */
  async *each(patientIds: readonly string[]): AsyncGenerator<[patientId: string, chart: Chart | undefined]> {
    const pace = pacer();
    for (const some of chunks(patientIds, FETCH_BATCH)) {
      const views = await this.store.views(some, this.version);
      for (const id of some) {
        await pace();
        yield [id, views.has(id) ? new Chart(unpack<PatientView>(views.get(id)!)) : await this.get(id)];
      }
    }
  }

  /** Both audit first, since a deletion can take effect and then fail to clear its bytes. */
  async deleteNote(id: string, audit?: Audit): Promise<boolean> {
    const patientId = (await this.store.record(id))?.note.patientId;
    if (patientId) audit?.("deleteNote", [patientId]);
    return (await this.store.deleteNote(id).finally(() => this.cache.delete(patientId ?? ""))) !== undefined;
  }

  deletePatient(id: string, audit?: Audit): Promise<boolean> {
    audit?.("deletePatient", [id]);
    return this.store.deletePatient(id).finally(() => this.cache.delete(id));
  }

  /** Brings every view, and so the concept index, up to date. */
  refresh(): Promise<void> {
    const run = async (): Promise<void> => {
      // A patient who is written to again meanwhile has been refreshed past the moment of this call.
      const done = new Set<string>();
      for (let again = 0; ;) {
        const stale = await this.store.stalePatients(this.version, REFRESH_BATCH + again);
        const fresh = stale.filter((id) => !done.has(id));
        if (!fresh.length && stale.length < REFRESH_BATCH + again) return;
        again = stale.length - fresh.length;
        for (const id of fresh) done.add(id);
        await this.rebuild(fresh, false);
      }
    };
    return (this.refreshing = this.refreshing.then(run, run));
  }

  /** A failure is left for the next query to meet and report. */
  refreshWhenQuiet(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refresh().catch(() => undefined), QUIET_MS).unref();
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    await this.refreshing.catch(() => undefined);
  }

  /** Returns the last chart. For a question about one patient, a view that cannot be saved is still an answer. */
  private async rebuild(patientIds: string[], isAsked: boolean): Promise<Chart | undefined> {
    const [views, pace]: [DerivedView[], ReturnType<typeof pacer>] = [[], pacer()];
    let chart: Chart | undefined;
    for (const { patientId, revision, records } of await this.store.patientRecords(patientIds)) {
      await pace();
      chart = new Chart(
        buildView(
          records.map(({ note }) => note),
          namer(this.vocabulary),
        ),
      );
      const view = pack(chart.view);
      views.push({ patientId, revision, version: this.version, view, postings: postingsOf(chart) });
      if (isAsked) this.keep(patientId, revision, chart, view);
    }
    await this.store.saveViews(views).catch((error: unknown) => {
      if (!isAsked) throw error;
    });
    return chart;
  }

  private keep(patientId: string, revision: string, chart: Chart, packed: Buffer): Chart {
    this.cache.set(patientId, { revision, chart }, { size: Math.min(packed.length, CACHE_BYTES) });
    return chart;
  }
}
