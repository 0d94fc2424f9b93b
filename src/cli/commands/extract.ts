import { Extractor } from "../../ingest/extractor";
import { ChartlineError } from "../../note/errors";
import { announce, noteFiles, windowFor, workThrough, type Done } from "../input";
import type { InputFlags, ModelFlags } from "../options";
import { jsonLine, print } from "../terminal";

export async function run(paths: string[], flags: InputFlags & ModelFlags): Promise<void> {
  const files = noteFiles(paths, flags);
  const extractor = await Extractor.open(flags);
  announce(extractor);
  await workThrough(files, windowFor(extractor), (note, dayFirst = flags.dayFirst) =>
    extractor.extract(note, dayFirst).then(
      (read): Done => ({ status: "EXTRACTED", finish: () => print(jsonLine(read)) }),
      (error: Error) =>
        error instanceof ChartlineError && error.code === "BAD_INPUT"
          ? { status: "REFUSED", message: error.message }
          : Promise.reject(error),
    ),
  ).finally(() => extractor.close());
}
