export const EVENT_TYPES = ["PROBLEM", "TEST", "TREATMENT", "OCCURRENCE", "EVIDENTIAL", "CLINICAL_DEPT"] as const;
export const TIME_TYPES = ["DATE", "TIME", "DURATION", "FREQUENCY"] as const;
export const POLARITIES = ["POSITIVE", "NEGATIVE"] as const;
export const MODALITIES = ["FACTUAL", "POSSIBLE", "CONDITIONAL", "PROPOSED"] as const;
export const EXPERIENCERS = ["PATIENT", "OTHER"] as const;
export const PHASES = ["UNSTATED", "HISTORY", "RECENT", "STAY", "NOW", "PRESENT"] as const;
export const SECTION_TIMES = ["ADMISSION", "DISCHARGE"] as const;
/** What a relative time can count from, besides a mention. */
export const IMPLIED_ANCHORS = ["NOTE", "ADMISSION", "DISCHARGE", "SURGERY"] as const;
export const RELATIONS = ["BEFORE", "AFTER", "OVERLAP"] as const;
export const TIMEML_RELATIONS = ["SIMULTANEOUS", "INCLUDES", "IS_INCLUDED", "VAGUE"] as const;
export const DETAILS = ["BEGUN_BY", "ENDED_BY", "ONGOING", "SAME_EVENT", "SAME_PERIOD"] as const;
export const LINK_SOURCES = ["GIVEN", "BTR_CE", "DIRECT", "CORRECTION", "CLOSURE"] as const;
export const REJECTIONS = ["CONTRADICTS_LINKS", "OVERLAP_CHAIN", "REVIEWER"] as const;

export type EventType = (typeof EVENT_TYPES)[number];
export type TimeType = (typeof TIME_TYPES)[number];
export type Polarity = (typeof POLARITIES)[number];
export type Modality = (typeof MODALITIES)[number];
export type Experiencer = (typeof EXPERIENCERS)[number];
export type Phase = (typeof PHASES)[number];
export type SectionTime = (typeof SECTION_TIMES)[number];
export type Relation = (typeof RELATIONS)[number];
export type Label = Relation | (typeof TIMEML_RELATIONS)[number];
export type Detail = (typeof DETAILS)[number];
export type LinkSource = (typeof LINK_SOURCES)[number];
export type Rejection = (typeof REJECTIONS)[number];

/** UTF-16 offsets into the text as given. */
export interface Span {
  start: number;
  end: number;
}

export interface Assertion {
  polarity?: Polarity;
  modality?: Modality;
  experiencer?: Experiencer;
}

export interface EventMention extends Span, Assertion {
  id: string;
  kind: "EVENT";
  type?: EventType;
  /** When it began, against the encounter that the note describes. */
  phase?: Phase;
  phaseConfidence?: number;
  /** A new episode of something that happened earlier. */
  repeat?: boolean;
}

export interface TimeMention extends Span {
  id: string;
  kind: "TIME";
  type?: TimeType;
  value?: string;
  section?: SectionTime;
  anchor?: string;
  anchorConfidence?: number;
  /** Counts from the anchor's end rather than its onset. */
  fromEnd?: boolean;
  offset?: string;
  /** Days by which a rough offset, such as "about a week ago", may be out either way. */
  margin?: number;
  /** Names the day of writing, as in "POD#7 from CABG". */
  today?: boolean;
}

export type Mention = EventMention | TimeMention;

export interface Link {
  from: string;
  to: string;
  relation?: Label;
  detail?: Detail;
  confidence?: number;
  source?: LinkSource;
  /** An event and a time that modify each other or share a predicate. */
  direct?: boolean;
}

export interface RejectedLink extends Link {
  reason: Rejection;
}

export interface Note {
  id: string;
  patientId: string;
  text: string;
  /** When the note was written. */
  date?: string;
  type?: string;
  admission?: string;
  discharge?: string;
  mentions?: Mention[];
  links?: Link[];
}

export interface ExtractedNote extends Note {
  mentions: Mention[];
  links: Link[];
  rejectedLinks: RejectedLink[];
}

export const isEvent = (mention: Mention): mention is EventMention => mention.kind === "EVENT";
export const isTime = (mention: Mention): mention is TimeMention => mention.kind === "TIME";
export const wordsOf = (text: string, { start, end }: Span): string => text.slice(start, end);
export const inTextOrder = (a: Span, b: Span): number => a.start - b.start || a.end - b.end;

export const byId = <T extends { id: string }>(items: readonly T[]): Map<string, T> =>
  new Map(items.map((item) => [item.id, item]));

export const happened = ({ polarity, modality, experiencer }: Assertion): boolean =>
  polarity !== "NEGATIVE" && (modality ?? "FACTUAL") === "FACTUAL" && experiencer !== "OTHER";

const INVERSES: Partial<Record<Label, Label>> = {
  BEFORE: "AFTER",
  AFTER: "BEFORE",
  INCLUDES: "IS_INCLUDED",
  IS_INCLUDED: "INCLUDES",
};

/** The same relation, read from the other end. */
export const inverse = <T extends Label>(relation: T): T => (INVERSES[relation] as T | undefined) ?? relation;

/** TimeML's finer labels all count as OVERLAP, except VAGUE, which says nothing. */
export function threeWay(label: Label | undefined): Relation | undefined {
  if (label === undefined || label === "VAGUE") return undefined;
  return label === "BEFORE" || label === "AFTER" ? label : "OVERLAP";
}

/** Whether a link from an event to a time says when the event began. */
export const datesOnset = ({ relation, detail }: Link): boolean =>
  detail === "BEGUN_BY" || (detail === undefined && threeWay(relation) === "OVERLAP");

/** The link with its event first, if it joins an event and a time. */
export function eventFirst(link: Link, mentions: ReadonlyMap<string, Mention>): Link {
  if (mentions.get(link.from)?.kind !== "TIME" || mentions.get(link.to)?.kind !== "EVENT") return link;
  return { ...link, from: link.to, to: link.from, relation: link.relation && inverse(link.relation) };
}
