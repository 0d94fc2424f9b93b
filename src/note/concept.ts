import type { EventMention, ExtractedNote } from "./note";

/** One row of a vocabulary. Parents are named by any of their names or codes. */
export interface ConceptEntry {
  name: string;
  synonyms: string[];
  codes: string[];
  parents: string[];
}

/** What a mention names. */
export interface Naming {
  concept: string;
  /** The keys of every term that should find it: its own concept, and all broader ones. */
  keys: string[];
}

export type Namer = (note: ExtractedNote) => (mention: EventMention) => Naming;
