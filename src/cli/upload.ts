import type { Services } from "../api/context";
import { uploadedSource } from "../formats/find-sources";
import { NoteFiles } from "../formats/read-notes";
import { refusal, type IngestResult } from "../ingest/intake";
import { ChartlineError } from "../note/errors";
import { LIMITS } from "../note/limits";
import type { Note } from "../note/note";

export const uploadReader =
  (dayFirst: boolean | undefined): Services["readUpload"] =>
  async ({ name, base64, patientId, date }) => {
    const [notes, refused]: [Note[], IngestResult[]] = [[], []];
    const options = { dayFirst, patient: patientId ?? undefined, date: date ?? undefined };
    for await (const entry of new NoteFiles(uploadedSource(name, Buffer.from(base64, "base64")), options)) {
      if ("note" in entry) notes.push(entry.note);
      else if ("refused" in entry) refused.push(refusal(entry.where, entry.refused));
      if (notes.length + refused.length > LIMITS.batchNotes) {
        throw new ChartlineError(
          "LIMIT",
          `An upload may hold ${LIMITS.batchNotes} notes. Load this file with chartline ingest.`,
        );
      }
    }
    return { notes, refused };
  };
