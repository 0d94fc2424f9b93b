import type { NoteRecord } from "../note/record";
import type { Audit } from "../query/charts";

/** Records on their way out of the store. Each is audited before it is handed over, and counted. */
export class AuditedRecords implements AsyncIterable<NoteRecord> {
  count = 0;

  constructor(
    private readonly records: AsyncIterable<NoteRecord>,
    private readonly action: string,
    private readonly audit: Audit,
    private readonly keep: (record: NoteRecord) => boolean = () => true,
  ) {}

  async *[Symbol.asyncIterator](): AsyncGenerator<NoteRecord> {
    for await (const record of this.records) {
      if (!this.keep(record)) continue;
      this.audit(this.action, [record.note.patientId]);
      this.count++;
      yield record;
    }
  }
}
