import { setTimeout } from "node:timers/promises";

const LEASE_MS = 10;
/** Timers may fire a little early. */
const MARGIN_MS = 2;

/**
 * Spares a busy reader its round trips. It trusts the revision that it last read for a short while, and every writer
 * waits that long before it acknowledges. So whoever asks after an acknowledgement sees the write, on any server. It
 * needs clocks only to run at the same rate, not to agree.
 */
export class Lease {
  private held = { revision: "", until: -Infinity };

  covers(revision: string): boolean {
    return revision === this.held.revision && performance.now() < this.held.until;
  }

  /** The term runs from before the question was sent. */
  async renew<T extends { revision: string }>(ask: () => Promise<T>): Promise<T> {
    const until = performance.now() + LEASE_MS;
    const answer = await ask();
    if (until > this.held.until) this.held = { revision: answer.revision, until };
    return answer;
  }
}

export const outlastLeases = (): Promise<void> => setTimeout(LEASE_MS + MARGIN_MS);
