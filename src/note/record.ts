import type { Assertion, Detail, ExtractedNote, Mention, Note, Relation } from "./note";

/** A mention as the reviewer saw it, so that the correction can outlive the extraction that found it. */
export interface Reviewed {
  mention: Mention;
  words: string;
}

/** A link correction with no relation rejects the link. */
export type Change =
  | { kind: "LINK"; from: Reviewed; to: Reviewed; relation?: Relation; detail?: Detail }
  | { kind: "ASSERTION"; of: Reviewed; assertion: Assertion };

export type Correction = Change & { by: string; at: string };

/** All that a store keeps of one note. */
export interface NoteRecord {
  /** With its corrections applied. */
  note: ExtractedNote;
  /** The labels that came with it, which a later extraction must keep too. */
  given: Pick<Note, "mentions" | "links">;
  corrections: Correction[];
  /** The id of the model that read it. */
  model: string;
  dayFirst: boolean;
  /** Of the note as it was sent. */
  digest: string;
  /** When it was sent, in microseconds since 1970. An older version never replaces a newer one. */
  receivedAt: number;
}

/** The note as it was sent. */
export function asGiven({ note, given }: NoteRecord): Note {
  const { id, patientId, text, date, type, admission, discharge } = note;
  return { id, patientId, date, type, admission, discharge, text, ...given };
}
