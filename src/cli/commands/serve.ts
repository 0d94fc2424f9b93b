import { Chartline } from "../chartline";
import { readEnvironment } from "../environment";
import type { ModelFlags, ServerFlags, StoreFlags } from "../options";
import { serveUntilStopped } from "../server";

export async function run(flags: ServerFlags & StoreFlags & ModelFlags): Promise<void> {
  const environment = readEnvironment();
  await serveUntilStopped(await Chartline.open({ ...flags, ...environment }), flags, environment);
}
