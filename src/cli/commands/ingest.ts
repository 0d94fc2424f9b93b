import { newStamp } from "../../ingest/intake";
import { readEnvironment } from "../environment";
import { announce, noteFiles, windowFor, workThrough } from "../input";
import { using } from "../open";
import type { InputFlags, ModelFlags, StoreFlags } from "../options";

/** Notes on the queue at once, however many workers there are. */
const QUEUE_WINDOW = 1000;

export async function run(paths: string[], flags: InputFlags & StoreFlags & ModelFlags): Promise<void> {
  const files = noteFiles(paths, flags);
  await using(flags, "create", async (chartline, audit) => {
    const extractor = readEnvironment().redisUrl ? undefined : await chartline.extractor();
    if (extractor) announce(extractor);
    const [intake, receivedAt] = [await chartline.intake(), newStamp()];
    await workThrough(
      files,
      extractor ? windowFor(extractor) : QUEUE_WINDOW,
      async (note, dayFirst = flags.dayFirst ?? false) => {
        const result = await intake.ingest({ note, dayFirst, receivedAt });
        if (result.status === "STORED") audit("ingest", [note.patientId]);
        return result;
      },
    );
    await chartline.charts.views.refresh();
  });
}
