import { batcher } from "../note/batcher";
import type { Store } from "../store/store";

/** Follows a store's log, so that what is kept in memory is never older than a write that any process acknowledged. */
export class Watcher {
  /** The listener has been told of every change up to this one. */
  revision = "none";

  /** Also hears of views that were saved a moment ago. Callers never share a reading that began before they asked. */
  readonly readLog = batcher<void, void>(async (calls) => {
    const { revision, patientIds } = await this.store.changesSince(this.revision);
    if (revision !== this.revision) this.listener(patientIds);
    this.revision = revision;
    return calls;
  });

  /** The listener is told who has changed, or nothing if anyone may have. */
  constructor(
    private readonly store: Store,
    private readonly listener: (patientIds?: readonly string[]) => void,
  ) {}

  async catchUp(): Promise<void> {
    if (!(await this.store.isAt(this.revision))) await this.readLog();
  }
}
