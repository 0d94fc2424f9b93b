import { namer } from "../concepts/namer";
import type { Vocabulary } from "../concepts/vocabulary";
import { chunks } from "../note/collections";
import { pack } from "../note/pack";
import { buildView } from "../reason/build-view";
import { Chart } from "../reason/chart";
import { VIEW_VERSION } from "../reason/view";
import type { DerivedView, Store } from "../store/store";
import { pacer } from "./pace";
import { postingsOf } from "./postings";
import type { Watcher } from "./watcher";

export type Built = DerivedView & { chart: Chart };

const BATCH = 32;
/** How long writes must pause, to the store or to one patient, before views are rebuilt ahead of any query. */
const QUIET_MS = 1000;

/** Derives the stored views from the record, and decides when to. */
export class Views {
  readonly version: string;
  private working: Promise<unknown> = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  /** A revision of the store at which no view was stale. */
  private freshAt: string | undefined;
  private written = { earlier: new Set<string>(), lately: new Set<string>(), since: 0 };
  /** In notes. Each one written pays for one to be reasoned over early, so a growing chart cannot cost its square. */
  private allowance = 0;

  constructor(
    private readonly store: Store,
    private readonly vocabulary: Vocabulary,
    private readonly watcher: Watcher,
  ) {
    this.version = `${VIEW_VERSION}-${vocabulary.version}`;
  }

  async build(patientIds: readonly string[]): Promise<Built[]> {
    const [built, pace]: [Built[], ReturnType<typeof pacer>] = [[], pacer()];
    for (const { patientId, revision, records } of await this.store.patientRecords(patientIds)) {
      await pace();
      const notes = records.map(({ note }) => note);
      const chart = new Chart(buildView(notes, namer(this.vocabulary)));
      built.push({
        patientId,
        revision,
        version: this.version,
        view: pack(chart.view),
        postings: postingsOf(chart),
        chart,
      });
    }
    return built;
  }

  /** Brings every view, and so the concept index, up to date. Returns the patients who were written to again meanwhile. */
  refresh(): Promise<string[]> {
    return this.inTurn(async () => {
      await this.watcher.catchUp();
      const { revision } = this.watcher;
      if (revision === this.freshAt) return [];
      const overtaken = await this.rebuildStale();
      await this.watcher.readLog();
      if (!overtaken.length) this.freshAt = revision;
      return overtaken;
    });
  }

  /** A failure is left for the next query to meet and report. */
  refreshWhenQuiet(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.refresh().catch(() => undefined), QUIET_MS).unref();
  }

  /** Patients whose notes have stopped coming are rebuilt while the others are read. */
  afterWriting(patientId: string): void {
    const { earlier, lately, since } = this.written;
    lately.add(patientId);
    this.allowance++;
    this.refreshWhenQuiet();
    if (performance.now() - since < QUIET_MS) return;
    this.written = { earlier: lately, lately: new Set(), since: performance.now() };
    const rested = [...earlier].filter((id) => !lately.has(id));
    for (const some of chunks(rested, BATCH)) {
      this.inTurn(async () => {
        if (this.allowance > 0) this.allowance -= await this.rebuild(some);
      }).catch(() => undefined);
    }
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    await this.working.catch(() => undefined);
  }

  private async rebuildStale(): Promise<string[]> {
    // Each gets one try, or steady writes would keep this going for ever.
    const done = new Set<string>();
    for (let again = 0; ;) {
      const stale = await this.store.stalePatients(this.version, BATCH + again);
      const fresh = stale.filter((id) => !done.has(id));
      if (!fresh.length && stale.length < BATCH + again) return stale;
      again = stale.length - fresh.length;
      for (const id of fresh) done.add(id);
      if (fresh.length) await this.rebuild(fresh);
    }
  }

  /** Returns how many notes it took. */
  private async rebuild(patientIds: readonly string[]): Promise<number> {
    const built = await this.build(patientIds);
    await this.store.saveViews(built);
    return built.reduce((notes, { chart }) => notes + chart.view.notes.length, 0);
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.working.then(work, work);
    this.working = result;
    return result;
  }
}
