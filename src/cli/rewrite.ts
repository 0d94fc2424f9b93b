import { inOrder } from "../ingest/in-order";
import type { IngestResult } from "../ingest/intake";
import type { NoteRecord } from "../note/record";
import type { Audit } from "../query/charts";
import { Progress } from "./progress";

interface Options {
  window: number;
  total?: number;
  action: string;
  audit: Audit;
}

/** Puts records back into a store, with a progress bar and a summary. */
export async function rewrite(
  records: AsyncIterable<NoteRecord>,
  { window, total, action, audit }: Options,
  work: (record: NoteRecord) => Promise<IngestResult>,
): Promise<void> {
  const progress = new Progress(total);
  try {
    for await (const { patientId, noteId, status, message } of inOrder(records, window, async (record) => ({
      ...(await work(record)),
      patientId: record.note.patientId,
    }))) {
      if (status === "STORED") audit(action, [patientId]);
      progress.advance(status, `note ${noteId}: ${message}`);
    }
  } finally {
    progress.finish();
  }
}
