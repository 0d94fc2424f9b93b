import type { Backend, DeviceChoice } from "../encoder/device";
import { modelId } from "../encoder/manifest";
import { extract } from "../extract/extract";
import { loadModel } from "../extract/model";
import { ChartlineError } from "../note/errors";
import type { ExtractedNote, Note } from "../note/note";
import { closeNote } from "../reason/close-note";

export interface Task {
  id: number;
  note: Note;
  dayFirst: boolean;
}

export interface Readiness extends Backend {
  model: string;
}

/** One reply to starting up, then one to each task as it is finished. */
export type Reply =
  | { ready: Readiness }
  | { id?: undefined; failure: string }
  | { id: number; note: ExtractedNote }
  | { id: number; failure: string };

// An unexpected error's message could quote the note, so only its kind leaves this process.
const failure = (error: unknown): string =>
  error instanceof ChartlineError ? error.message : `the model could not read it (${(error as Error).name})`;
const reply = (message: Reply): void => void (process.connected && process.send!(message));

async function serve(folder: string, device: DeviceChoice | Backend): Promise<void> {
  const model = await loadModel(folder, device);
  process.on("message", ({ id, note, dayFirst }: Task) => {
    extract(note, model, { dayFirst })
      .then((found) => reply({ id, note: closeNote(note, found) }))
      .catch((error: unknown) => reply({ id, failure: failure(error) }));
  });
  reply({ ready: { ...model.network.backend, model: modelId(model.manifest) } });
}

// A signal to the whole process group is for the parent, which drains its work and then lets go.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
serve(process.argv[2], JSON.parse(process.argv[3]) as DeviceChoice | Backend).catch((error: unknown) =>
  reply({ failure: failure(error) }),
);
