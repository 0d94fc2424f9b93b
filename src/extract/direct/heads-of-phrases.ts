import type { Item } from "./sentence";

/** Nouns whose phrase keeps the type of the mention inside it: "an episode of diarrhea" is still a problem. */
const TYPE_PRESERVING: Record<string, RegExp> = {
  PROBLEM: /^(episode|bout|attack|history|onset|complaint|symptom|sign|diagnosis|evidence|recurrence|flare|run)s?$/,
  TREATMENT:
    /^(course|cycle|dose|trial|round|unit|infusion|bolus|regimen|session|injection|administration|placement)s?$/,
  TEST: /^(set|series|round|result|pair)s?$/,
  DATE: /^(time|date|day|morning|afternoon|evening|night|week|month|end|beginning)$/,
  TIME: /^(time|hour)$/,
  DURATION: /^(period|total|course|span|duration)$/,
};

export type PhraseRole = "HEAD" | "IN_PREPOSITIONAL" | "COORDINATED" | "TYPE_PRESERVED" | "EMBEDDED";

const isModifier = (item: Item | undefined): boolean =>
  /^(DET|ADJ|NUM|ADV)$/.test(item?.tag ?? "") || item?.word === "his" || item?.word === "her";

/** The nearest item to the left that is no article or adjective. */
function governor(items: readonly Item[], at: number): number {
  do at--;
  while (isModifier(items[at]));
  return at;
}

/**
 * A mention forms a direct relation only as the head of its phrase, or by one of the paper's three exceptions: inside
 * a prepositional phrase, as one of several coordinates, or inside a type-preserving phrase.
 */
export function phraseRole(items: readonly Item[], at: number): PhraseRole {
  const left = governor(items, at);
  const [before, beyond] = [items[left], items[left - 1]] as (Item | undefined)[];
  if (before?.word === "of" && beyond && beyond.tag !== "TIME") {
    return TYPE_PRESERVING[items[at].placed!.mention.type ?? ""]?.test(beyond.word) ? "TYPE_PRESERVED" : "EMBEDDED";
  }
  const joins = (item: Item | undefined): boolean => /^(and|or|,|\/|&)$/.test(item?.word ?? "");
  if (joins(before) && (beyond?.tag === items[at].tag || joins(beyond))) return "COORDINATED";
  return before?.tag === "ADP" ? "IN_PREPOSITIONAL" : "HEAD";
}
