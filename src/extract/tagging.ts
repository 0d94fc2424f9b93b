import { firstIndex, maxBy } from "../note/collections";
import { EVENT_TYPES, TIME_TYPES, type EventType, type Mention, type Span } from "../note/note";
import type { Document, Placed, Word } from "./document";
import { beginTag, MENTION_TYPES, softmax } from "./heads";
import type { Window } from "./windows";

/** The tag logits of one token. */
export type TagsOf = (token: number) => Float32Array;

type MentionType = (typeof MENTION_TYPES)[number];

/** What is left when the tagger loses the rest of a phrase. */
const SCRAP =
  /^([^\p{L}\p{N}]*|an?|the|of|and|or|on|in|at|to|for|th|[Bb]ilateral|[Ll]eft|[Rr]ight|[Aa]cute|[Cc]hronic|[Mm]ild|[Ss]evere)$/u;
/** A false time can misdate a whole chart, so it takes more than an even chance. */
const LEAST_FOR_A_TIME = 0.7;

const inside = (chances: readonly number[][]): number =>
  1 - chances.reduce((sum, [outside]) => sum + outside, 0) / chances.length;
const isEventType = (type: MentionType): type is EventType => (EVENT_TYPES as readonly string[]).includes(type);

/** The words of a mention vote on its type. */
function likeliest<T extends MentionType>(types: readonly T[], chances: readonly number[][]): T {
  return maxBy(types, (type) =>
    chances.reduce((sum, word) => sum + word[beginTag(type)] + word[beginTag(type) + 1], 0),
  )!;
}

/** Words that are tagged as one: the parts of 7/10 or 14:30 are all a time, or none is. */
function units(text: string, words: readonly Word[]): Word[][] {
  const found: Word[][] = [];
  for (const word of words) {
    const isGlued =
      /^\d[/:]\d/.test(text.slice(word.start - 1, word.start + 2)) ||
      /^\d[/:]\d/.test(text.slice(word.start - 2, word.start + 1));
    if (isGlued && found.length) found.at(-1)!.push(word);
    else found.push([word]);
  }
  return found;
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
  for (const unit of units(text, words.slice(...core.map((edge) => firstIndex(words, ({ token }) => token >= edge))))) {
    const chances = unit.map(({ token }) => softmax(tagsOf(token)));
    if (inside(chances) <= 0.5) {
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
