import type { EventType, Experiencer, Modality, Note, Polarity } from "../note/note";
import type { Cite, Grounds } from "./claim";

/** Raised whenever reasoning, this shape or that of a posting changes, so that stored views are rebuilt. */
export const VIEW_VERSION = 2;

/** One thing that happened, or that the chart denies, suspects or plans, with every mention of it. */
export interface Occurrence {
  id: string;
  /** Its place in the timeline, which is also the number of its onset among the moments. */
  index: number;
  name: string;
  concept: string;
  keys: string[];
  type: EventType;
  polarity: Polarity;
  modality: Modality;
  experiencer: Experiencer;
  happened: boolean;
  /** Suspected, and not ruled out since. */
  suspected: boolean;
  cites: Cite[];
  stated?: string;
  end?: number;
}

/** An open bound is null. A support is an index into `supports`, or -1. */
export type StoredMoment = [least: number | null, most: number | null, leastSupport: number, mostSupport: number];
export type StoredEdge = [from: number, to: number, gap: number, claim: number];

export interface StoredNetwork {
  moments: StoredMoment[];
  edges: StoredEdge[];
}

/** All that answers need to know of a patient. It is derived from the notes, and can always be rebuilt. */
export interface PatientView {
  /** In date order. The text is here so that a quote and its answer always come from one version of the chart. */
  notes: Pick<Note, "id" | "date" | "text">[];
  /** The days of the first and last dated notes. */
  observed?: [first: number, last: number];
  occurrences: Occurrence[];
  days: StoredNetwork;
  minutes: StoredNetwork;
  overlaps: [a: number, b: number, claim: number][];
  claims: Grounds[];
  supports: [claim: number, rest: number, confidence: number][];
  /** What the chart said, but could not be true beside surer claims. */
  rejected: Grounds[];
}
