import { firstIndex, maxBy } from "../note/collections";
import { EVENT_TYPES, TIME_TYPES, type EventType, type Mention, type Span } from "../note/note";
import type { Document, Placed } from "./document";
import { beginTag, MENTION_TYPES, softmax, TAG_COUNT } from "./heads";
import { units } from "./units";
import type { Window } from "./windows";

/** The tag logits of one token. */
export type TagsOf = (token: number) => Float32Array;

type MentionType = (typeof MENTION_TYPES)[number];

/** What is left when the tagger loses the rest of a phrase, or takes a heading for an event. */
const SCRAP = new RegExp(
  "^([^\\p{L}\\p{N}]*|a|the|of|and|on|in|to|for|bilateral|left|right|acute|chronic|mild|severe|" +
    "medications|allergies|history|complaint|social|assessment|plan|finding|disorder)$",
  "iu",
);
/** A false time can misdate a whole chart, so it takes more than an even chance. */
const LEAST_FOR_A_TIME = 0.7;

const SURELY_A_DATE = Array.from({ length: TAG_COUNT }, (_, tag) => Number(tag === beginTag("DATE")));

const inside = (chances: readonly number[][]): number =>
  1 - chances.reduce((sum, [outside]) => sum + outside, 0) / chances.length;
const isEventType = (type: MentionType): type is EventType => (EVENT_TYPES as readonly string[]).includes(type);

/** The words of a mention vote on its type. */
function likeliest<T extends MentionType>(types: readonly T[], chances: readonly number[][]): T {
  return maxBy(types, (type) =>
    chances.reduce((sum, word) => sum + word[beginTag(type)] + word[beginTag(type) + 1], 0),
  )!;
}

/** Finds the mentions in a window's core. Events and times are told apart first, since their types are often close calls. */
export function findMentions(
  { text, words }: Document,
  { core }: Window,
  tagsOf: TagsOf,
  idOf: (kind: Mention["kind"]) => string,
): Mention[] {
  const runs: (Span & { chances: number[][]; isEvent: boolean })[] = [];
  let [open, sentence] = [false, -1];
  for (const { words: unit, is } of units(
    text,
    words.slice(...core.map((edge) => firstIndex(words, ({ token }) => token >= edge))),
  )) {
    const chances = unit.map(({ token }) => softmax(tagsOf(token)));
    if (is === "DATE" && (inside(chances) < LEAST_FOR_A_TIME || isEventType(likeliest(MENTION_TYPES, chances))))
      chances.fill(SURELY_A_DATE);
    if (is === "SCORE" || inside(chances) <= 0.5) {
      open = false;
      continue;
    }
    const [first] = chances;
    const isEvent = isEventType(likeliest(MENTION_TYPES, chances));
    const begins = MENTION_TYPES.reduce((sum, type) => sum + first[beginTag(type)], 0) > (1 - first[0]) / 2;
    if (begins || !open || unit[0].sentence !== sentence || runs.at(-1)!.isEvent !== isEvent)
      runs.push({ start: unit[0].start, end: 0, chances: [], isEvent });
    runs.at(-1)!.end = unit.at(-1)!.end;
    runs.at(-1)!.chances.push(...chances);
    [open, sentence] = [true, unit[0].sentence];
  }
  return runs.flatMap(({ start, end, chances, isEvent }): Mention[] => {
    // A mention may be cut inside a hyphenated word.
    if (isEvent && text[start] === "-") start++;
    if (isEvent && text[end - 1] === "-") end--;
    if (SCRAP.test(text.slice(start, end)) || (!isEvent && inside(chances) < LEAST_FOR_A_TIME)) return [];
    return isEvent
      ? [{ id: idOf("EVENT"), kind: "EVENT", type: likeliest(EVENT_TYPES, chances), start, end }]
      : [{ id: idOf("TIME"), kind: "TIME", type: likeliest(TIME_TYPES, chances), start, end }];
  });
}

/** Gives a type to a mention that came without one. */
export function fillType({ words }: Document, { mention, firstWord, lastWord }: Placed, tagsOf: TagsOf): void {
  if (mention.type) return;
  const chances = words.slice(firstWord, lastWord + 1).map(({ token }) => softmax(tagsOf(token)));
  mention.type = likeliest<MentionType>(mention.kind === "EVENT" ? EVENT_TYPES : TIME_TYPES, chances);
}
