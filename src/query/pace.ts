import { setImmediate } from "node:timers/promises";

const SLICE_MS = 0.25;

/** Long work awaits what this returns, when it returns anything, so that other requests get their turn. */
export function pacer(): () => Promise<void> | undefined {
  let since = performance.now();
  return () =>
    performance.now() - since < SLICE_MS ? undefined : setImmediate().then(() => void (since = performance.now()));
}
