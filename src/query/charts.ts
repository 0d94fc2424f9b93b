import { LRUCache } from "lru-cache";
import type { Vocabulary } from "../concepts/vocabulary";
import { chunks, obtain } from "../note/collections";
import { unpack } from "../note/pack";
import { Chart } from "../reason/chart";
import type { PatientView } from "../reason/view";
import type { Store } from "../store/store";
import { ConceptIndex } from "./concept-index";
import { pacer } from "./pace";
import { Views } from "./views";
import { Watcher } from "./watcher";

export type Audit = (action: string, patientIds: Iterable<string>) => void;

interface Kept {
  chart: Chart;
  revision: string;
  /** Whether it is known to be current until the watcher says otherwise. */
  isSure: boolean;
}

const FETCH_BATCH = 128;
/** Counted in packed bytes; a chart in memory takes about thirty times as much. */
const [ASKED_BYTES, SCANNED_BYTES] = [12 * 1_048_576, 4 * 1_048_576];

const chartOf = (view: Uint8Array): Chart => new Chart(unpack<PatientView>(view));

/** Serves each patient's chart, never out of date: from memory, from the stored view, or rebuilt from the notes. */
export class Charts {
  readonly watcher: Watcher;
  readonly views: Views;
  /** At least as new as the watcher's revision. A deletion replaces it. */
  index: ConceptIndex;
  private readonly asked = new LRUCache<string, Kept>({ maxSize: ASKED_BYTES });
  /** Apart, so that a cohort does not push out the charts in use. */
  private readonly scanned = new LRUCache<string, Chart>({ maxSize: SCANNED_BYTES });
  private readonly rebuilding = new Map<string, Promise<Chart | undefined>>();
  private counted: { revision: string; patients: number } | undefined;

  constructor(
    readonly store: Store,
    readonly vocabulary: Vocabulary,
  ) {
    this.watcher = new Watcher(store, (patientIds) => (patientIds ? this.doubt(patientIds) : this.forget()));
    this.views = new Views(store, vocabulary, this.watcher);
    this.index = new ConceptIndex(store, this.watcher);
  }

  async get(patientId: string): Promise<Chart | undefined> {
    await this.watcher.catchUp();
    const kept = this.asked.get(patientId);
    if (kept?.isSure) return kept.chart;
    const seen = this.watcher.revision;
    const keep = (chart: Chart, revision: string, { length }: Uint8Array): Chart => {
      const isSure = seen === this.watcher.revision;
      this.asked.set(patientId, { chart, revision, isSure }, { size: Math.min(length, ASKED_BYTES) });
      return chart;
    };
    const stored = await this.store.view(patientId, this.views.version, kept?.revision);
    if (!stored) return void this.asked.delete(patientId);
    if (stored.revision === kept?.revision) {
      kept.isSure = seen === this.watcher.revision;
      return kept.chart;
    }
    if (stored.view) return keep(chartOf(stored.view), stored.revision, stored.view);
    const rebuild = async (): Promise<Chart | undefined> => {
      const built = await this.views.build([patientId]);
      // A view that cannot be saved is still an answer.
      await this.store.saveViews(built).catch(() => undefined);
      return built.map(({ chart, revision, view }) => keep(chart, revision, view))[0];
    };
    return obtain(this.rebuilding, stored.revision, () =>
      rebuild().finally(() => this.rebuilding.delete(stored.revision)),
    );
  }

  /** Visits many charts, as of the watcher's revision or later. They are fetched in batches. */
  async each(patientIds: readonly string[], visit: (patientId: string, chart?: Chart) => void): Promise<void> {
    const pace = pacer();
    for (const some of chunks(patientIds, FETCH_BATCH)) {
      const [seen, kept] = [this.watcher.revision, some.map((id) => this.scanned.get(id))];
      const missing = some.filter((_, place) => !kept[place]);
      const views = missing.length ? await this.store.views(missing, this.views.version) : undefined;
      for (const [place, id] of some.entries()) {
        const view = views?.get(id);
        const chart = kept[place] ?? (view ? chartOf(view) : await this.get(id));
        if (view && seen === this.watcher.revision) this.scanned.set(id, chart, { size: view.length });
        visit(id, chart);
        const pause = pace();
        if (pause) await pause;
      }
    }
  }

  /** As of the watcher's revision, or later. */
  async patientCount(): Promise<number> {
    const { revision } = this.watcher;
    if (this.counted?.revision !== revision) this.counted = { revision, ...(await this.store.count()) };
    return this.counted.patients;
  }

  /** Both audit first, since a deletion can take effect and then fail to clear its bytes. */
  async deleteNote(id: string, audit?: Audit): Promise<boolean> {
    const patientId = (await this.store.record(id))?.note.patientId;
    if (patientId) audit?.("deleteNote", [patientId]);
    return (await this.store.deleteNote(id).finally(() => this.forgetDeleted())) !== undefined;
  }

  deletePatient(id: string, audit?: Audit): Promise<boolean> {
    audit?.("deletePatient", [id]);
    return this.store.deletePatient(id).finally(() => this.forgetDeleted());
  }

  /** A chart that was asked for stays, since often only its view has been saved, and checking is cheaper than loading. */
  private doubt(patientIds: readonly string[]): void {
    this.index.doubt(patientIds);
    for (const id of patientIds) {
      const kept = this.asked.peek(id);
      if (kept) kept.isSure = false;
      this.scanned.delete(id);
    }
  }

  /** Now, and not at the next query, which will meet any failure again. */
  private forgetDeleted(): Promise<void> {
    return this.watcher.readLog().catch(() => undefined);
  }

  private forget(): void {
    this.asked.clear();
    this.scanned.clear();
    this.index = new ConceptIndex(this.store, this.watcher);
  }
}
