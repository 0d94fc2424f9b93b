import { setImmediate } from "node:timers/promises";

const SLICE_MS = 0.25;

/** Long work awaits what this returns, when it returns anything, so that other requests get their turn. */
export function pacer(): () => Promise<void> | undefined {
  let since = performance.now();
  return () =>
    performance.now() - since < SLICE_MS ? undefined : setImmediate().then(() => void (since = performance.now()));
}

/** Reading the clock would cost as much as a quick visit does. */
const VISITS_TO_A_LOOK = 64;

export async function eachPaced<T>(items: Iterable<T>, visit: (item: T) => void): Promise<void> {
  const pace = pacer();
  let visits = 0;
  for (const item of items) {
    visit(item);
    if (++visits % VISITS_TO_A_LOOK === 0) await pace();
  }
}
