import { int } from "neo4j-driver";
import { wordsOf } from "../note/note";
import type { NoteRecord } from "../note/record";
import { toRow } from "./note-row";
import type { DerivedView } from "./store";

const SEPARATOR = "\t";

/** A note as `write-notes.cypher` takes it: the record, and the same again as EVENT and TIME nodes and TLINK edges. */
export function noteGraph(record: NoteRecord): Record<string, unknown> {
  const { text, date, type, mentions, links } = record.note;
  const row = toRow(record);
  const [events, times] = (["EVENT", "TIME"] as const).map((label) =>
    mentions.flatMap(({ kind, ...mention }) =>
      kind === label
        ? { ...mention, start: int(mention.start), end: int(mention.end), text: wordsOf(text, mention) }
        : [],
    ),
  );
  const places = new Map([...events, ...times].map(({ id }, place) => [id, int(place)]));
  return {
    note: { ...row, date, type, model: record.model, record: toBytes(row.record) },
    events,
    times,
    links: links.map(({ from, to, relation, detail, confidence, source }) => [
      places.get(from),
      places.get(to),
      relation,
      detail ?? null,
      confidence ?? null,
      source ?? null,
    ]),
  };
}

/** A view as `save-views.cypher` takes it. An entry joins patient and facts, so that a cohort reads one property. */
export const viewGraph = ({ patientId, revision, version, view, postings }: DerivedView): Record<string, unknown> => ({
  patientId,
  revision,
  version,
  view: toBytes(view),
  postings: postings.map(({ key, facts, first }) => [
    key,
    patientId + SEPARATOR + facts,
    first?.name ?? null,
    first?.rank ?? null,
    first?.earliest ?? null,
    first?.latest ?? null,
  ]),
});

export function splitEntry(entry: string): [patientId: string, facts: string] {
  const at = entry.lastIndexOf(SEPARATOR);
  return [entry.slice(0, at), entry.slice(at + 1)];
}

const toBytes = ({ buffer, byteOffset, length }: Uint8Array): Int8Array => new Int8Array(buffer, byteOffset, length);
export const fromBytes = ({ buffer, byteOffset, length }: Int8Array): Buffer => Buffer.from(buffer, byteOffset, length);
