import { badInput, ChartlineError } from "../note/errors";
import { wordsOf, type Assertion, type Detail, type ExtractedNote, type Relation } from "../note/note";
import type { Change, NoteRecord, Reviewed } from "../note/record";
import { applyCorrections } from "../reason/corrections";
import type { Store } from "../store/store";

export const LINK_VERDICTS = ["CONFIRM", "REJECT", "RELABEL"] as const;

export interface LinkReview {
  noteId: string;
  from: string;
  to: string;
  verdict: (typeof LINK_VERDICTS)[number];
  relation?: Relation | null;
  detail?: Detail | null;
}

const RELATION_OF: Record<Detail, Relation> = {
  BEGUN_BY: "AFTER",
  ENDED_BY: "BEFORE",
  ONGOING: "OVERLAP",
  SAME_EVENT: "OVERLAP",
  SAME_PERIOD: "OVERLAP",
};

function reviewed({ mentions, text }: ExtractedNote, id: string): Reviewed {
  const mention = mentions.find((each) => each.id === id);
  if (!mention) throw new ChartlineError("NOT_FOUND", `The note has no mention "${id}".`);
  return { mention, words: wordsOf(text, mention) };
}

function linkChange(note: ExtractedNote, review: LinkReview): Change {
  if (review.from === review.to) throw badInput("A link needs two different mentions.");
  const [from, to] = [reviewed(note, review.from), reviewed(note, review.to)];
  if (review.verdict === "RELABEL") {
    const detail = review.detail ?? undefined;
    const relation = review.relation ?? (detail && RELATION_OF[detail]);
    if (!relation) throw badInput("RELABEL needs a relation or a detail.");
    if (detail && RELATION_OF[detail] !== relation) throw badInput(`${detail} goes with ${RELATION_OF[detail]}.`);
    if (detail && !detail.startsWith("SAME") && (from.mention.kind !== "EVENT" || to.mention.kind !== "TIME"))
      throw badInput(`${detail} links an event to a time.`);
    return { kind: "LINK", from, to, relation, detail };
  }
  const link = [...note.links, ...note.rejectedLinks].find((each) =>
    [each.from, each.to].every((end) => end === review.from || end === review.to),
  );
  if (!link) throw new ChartlineError("NOT_FOUND", "The note has no link between these mentions. RELABEL adds one.");
  const kept = review.verdict === "CONFIRM" && { relation: link.relation as Relation, detail: link.detail };
  return { kind: "LINK", from: reviewed(note, link.from), to: reviewed(note, link.to), ...kept };
}

/** Records reviewers' corrections. */
export class Review {
  constructor(
    private readonly store: Store,
    private readonly onWrite: () => void,
  ) {}

  link(review: LinkReview, by: string): Promise<NoteRecord> {
    return this.correct(review.noteId, by, (note) => linkChange(note, review));
  }

  assertion(
    noteId: string,
    mentionId: string,
    changes: { [Name in keyof Assertion]: Assertion[Name] | null },
    by: string,
  ): Promise<NoteRecord> {
    const assertion = Object.fromEntries(Object.entries(changes).filter(([, value]) => value)) as Assertion;
    return this.correct(noteId, by, (note) => {
      const of = reviewed(note, mentionId);
      if (of.mention.kind !== "EVENT") throw badInput("Only an event has an assertion.");
      if (!Object.keys(assertion).length) throw badInput("Give a polarity, a modality or an experiencer.");
      return { kind: "ASSERTION", of, assertion };
    });
  }

  private async correct(id: string, by: string, changeOf: (note: ExtractedNote) => Change): Promise<NoteRecord> {
    let corrected: NoteRecord;
    const next = (present: NoteRecord | undefined): NoteRecord => {
      if (!present) throw new ChartlineError("NOT_FOUND", `There is no note "${id}".`);
      const correction = { ...changeOf(present.note), by, at: new Date().toISOString() };
      return (corrected = {
        ...present,
        note: applyCorrections(present.note, [correction]),
        corrections: [...present.corrections, correction],
      });
    };
    await this.store.write([{ id, next }]);
    this.onWrite();
    return corrected!;
  }
}
