import type { Device, DeviceChoice } from "../encoder/device";
import { modelId } from "../encoder/manifest";
import { extract } from "../extract/extract";
import { loadModel } from "../extract/model";
import { ChartlineError } from "../note/errors";
import type { ExtractedNote, Note } from "../note/note";
import { closeNote } from "../reason/close-note";

export interface Task {
  note: Note;
  dayFirst: boolean;
}

export interface Readiness {
  device: Device;
  model: string;
}

/** One reply to starting up, then one to each task, in order. */
export type Reply = { ready: Readiness } | { note: ExtractedNote } | { failure: string };

// An unexpected error's message could quote the note, so only its kind leaves this process.
const failure = (error: unknown): Reply => ({
  failure: error instanceof ChartlineError ? error.message : `the model could not read it (${(error as Error).name})`,
});
const reply = (message: Reply): void => void (process.connected && process.send!(message));

async function serve(folder: string, device: DeviceChoice): Promise<void> {
  const model = await loadModel(folder, device);
  const read = async ({ note, dayFirst }: Task): Promise<Reply> => ({
    note: closeNote(note, await extract(note, model, { dayFirst })),
  });
  let last = Promise.resolve();
  process.on("message", (task: Task) => {
    last = last
      .then(() => read(task))
      .catch(failure)
      .then(reply);
  });
  reply({ ready: { device: model.network.device, model: modelId(model.manifest) } });
}

// A signal to the whole process group is for the parent, which drains its work and then lets go.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
serve(process.argv[2], process.argv[3] as DeviceChoice).catch((error: unknown) => reply(failure(error)));
