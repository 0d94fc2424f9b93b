import type { Settings } from "../encoder/manifest";
import { EVENT_TYPES, SECTION_TIMES, TIME_TYPES } from "../note/note";
import type { Document, Placed } from "./document";
import { PARTS_OF_SPEECH, partsOfSpeech } from "./parts-of-speech";

type Part = "kind" | "event" | "timex" | "pos";

/** What each strategy of Cheng and Weiss (2023) puts in a marker's name. NONE is their BTR-C, and POS their BTR-CP. */
const STRATEGIES: Record<Settings["markers"], Part[]> = {
  NONE: [],
  POS: ["pos"],
  DEFAULT: ["kind"],
  EVENT: ["kind", "event"],
  EVENT_POS: ["kind", "event", "pos"],
  EVENT_TIMEX: ["kind", "event", "timex"],
  EVENT_TIMEX_POS: ["kind", "event", "timex", "pos"],
};

/** A packed marker stands for a whole mention; the per-pair layout brackets a subject and an object. */
const ROLES = ["MENTION", "S", "/S", "O", "/O"] as const;
export type Role = (typeof ROLES)[number];

const TYPES = ["ANY", "EVENT", "TIMEX", ...SECTION_TIMES, ...EVENT_TYPES, ...TIME_TYPES];

const partCount = (strategy: Settings["markers"]): number =>
  STRATEGIES[strategy].includes("pos") ? PARTS_OF_SPEECH.length : 1;

/** The size of the marker embedding, whose row 0 stands for plain text. */
export const markerCount = (strategy: Settings["markers"]): number =>
  1 + TYPES.length * partCount(strategy) * ROLES.length;

export function markerName(
  strategy: Settings["markers"],
  document: Document,
  placed: Placed,
): [type: string, pos?: string] {
  const parts = STRATEGIES[strategy];
  const { mention, lastWord } = placed;
  let type = "ANY";
  if (parts.includes("kind") && mention.kind === "EVENT") type = (parts.includes("event") && mention.type) || "EVENT";
  if (parts.includes("kind") && mention.kind === "TIME")
    type = mention.section ?? ((parts.includes("timex") && mention.type) || "TIMEX");
  return parts.includes("pos") ? [type, partsOfSpeech(document, Math.max(lastWord - 4, 0), lastWord).at(-1)] : [type];
}

export function markerId(strategy: Settings["markers"], document: Document, placed: Placed, role: Role): number {
  // Packed markers also decide which times are section times, so they must not be told.
  const mention = role === "MENTION" ? { ...placed.mention, section: undefined } : placed.mention;
  const [type, pos = "X"] = markerName(strategy, document, { ...placed, mention });
  const name = TYPES.indexOf(type) * partCount(strategy) + Math.max(PARTS_OF_SPEECH.indexOf(pos), 0);
  return 1 + name * ROLES.length + ROLES.indexOf(role);
}
