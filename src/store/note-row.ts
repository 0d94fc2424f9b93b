import { pack, unpack } from "../note/pack";
import type { NoteRecord } from "../note/record";

/** A record as both stores hold it. What a store must search or update stands apart from the packed rest. */
export interface NoteRow {
  id: string;
  patientId: string;
  text: string;
  digest: string;
  receivedAt: number;
  record: Uint8Array;
}

export function toRow({ note: { id, patientId, text, ...note }, digest, receivedAt, ...rest }: NoteRecord): NoteRow {
  return { id, patientId, text, digest, receivedAt, record: pack({ note, ...rest }) };
}

export function fromRow({ id, patientId, text, digest, receivedAt, record }: NoteRow): NoteRecord {
  const rest = unpack<NoteRecord>(record);
  return { ...rest, note: Object.assign({ id, patientId, text }, rest.note), digest, receivedAt };
}
