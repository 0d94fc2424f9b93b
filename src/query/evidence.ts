import { obtain, unique } from "../note/collections";
import { wordsOf, type Span } from "../note/note";
import { sentenceFinder } from "../note/sentences";
import type { Cite, Grounds } from "../reason/claim";
import type { PatientView } from "../reason/view";

/** The sentence around a mention. */
export interface Evidence extends Span {
  noteId: string;
  noteDate?: string;
  quote: string;
  mention: Span & { text: string };
}

/** One step in the reasoning behind an answer. */
export interface ChainStep extends Pick<Grounds, "rule" | "confidence"> {
  evidence: Evidence[];
  link?: Grounds["link"] & { noteId: string };
}

const finders = new WeakMap<object, (span: Span) => Span>();

export function quote({ notes }: PatientView, [index, start, end]: Cite): Evidence {
  const note = notes[index];
  const sentence = obtain(finders, note, () => sentenceFinder(note.text))({ start, end });
  return {
    noteId: note.id,
    noteDate: note.date,
    ...sentence,
    quote: wordsOf(note.text, sentence),
    mention: { start, end, text: note.text.slice(start, end) },
  };
}

export function explain(view: PatientView, { rule, confidence, cites, link }: Grounds): ChainStep {
  return {
    rule,
    confidence,
    evidence: cites.map((cite) => quote(view, cite)),
    link: link && { ...link, noteId: view.notes[cites[0][0]].id },
  };
}

/** Steps that cite no words, such as a note's own date, are left out. */
export const chainOf = (view: PatientView, claims: readonly number[]): ChainStep[] =>
  unique(claims).flatMap((claim) => (view.claims[claim].cites.length ? explain(view, view.claims[claim]) : []));

/** Each sentence once. */
export function distinct(evidence: readonly Evidence[]): Evidence[] {
  const sentences = new Map<string, Evidence>();
  for (const each of evidence) obtain(sentences, `${each.start} ${each.noteId}`, () => each);
  return [...sentences.values()];
}
