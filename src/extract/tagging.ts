import { firstIndex, maxBy } from "../note/collections";
import { EVENT_TYPES, TIME_TYPES, type EventType, type Mention } from "../note/note";
import type { Document, Placed, Word } from "./document";
import { argmax, beginTag, MENTION_TYPES, softmax } from "./heads";
import type { Window } from "./windows";

/** The tag logits of one token. */
export type TagsOf = (token: number) => Float32Array;

type MentionType = (typeof MENTION_TYPES)[number];

const isEventType = (type: MentionType): type is EventType => (EVENT_TYPES as readonly string[]).includes(type);

/** The words of a mention vote on its type. */
function likeliest<T extends MentionType>(types: readonly T[], chances: readonly number[][]): T {
  return maxBy(types, (type) => chances.reduce((sum, word) => sum + word[beginTag(type)] + word[beginTag(type) + 1], 0))!;
}

/** Finds the mentions in a window's core. Events and times are told apart first, since their types are often close calls. */
export function findMentions({ text, words }: Document, { core }: Window, tagsOf: TagsOf, idOf: (kind: Mention["kind"]) => string): Mention[] {
  const runs: { words: Word[]; chances: number[][]; isEvent: boolean }[] = [];
  let open = false;
  for (const word of words.slice(...core.map((edge) => firstIndex(words, ({ token }) => token >= edge)))) {
    const chances = softmax(tagsOf(word.token));
    if (chances[0] >= 0.5) {
      open = false;
      continue;
    }
    const isEvent = isEventType(MENTION_TYPES[argmax(chances.slice(1)) >> 1]);
    const begins = MENTION_TYPES.reduce((sum, type) => sum + chances[beginTag(type)], 0) > (1 - chances[0]) / 2;
    if (begins || !open || runs.at(-1)!.isEvent !== isEvent) runs.push({ words: [], chances: [], isEvent });
    runs.at(-1)!.words.push(word);
    runs.at(-1)!.chances.push(chances);
    open = true;
  }
  return runs.flatMap(({ words, chances, isEvent }): Mention[] => {
    const span = { start: words[0].start, end: words.at(-1)!.end };
    if (!/[\p{L}\p{N}]/u.test(text.slice(span.start, span.end))) return [];
    return isEvent
      ? [{ id: idOf("EVENT"), kind: "EVENT", type: likeliest(EVENT_TYPES, chances), ...span }]
      : [{ id: idOf("TIME"), kind: "TIME", type: likeliest(TIME_TYPES, chances), ...span }];
  });
}

/** Gives a type to a mention that came without one. */
export function fillType({ words }: Document, { mention, firstWord, lastWord }: Placed, tagsOf: TagsOf): void {
  if (mention.type) return;
  const chances = words.slice(firstWord, lastWord + 1).map(({ token }) => softmax(tagsOf(token)));
  mention.type = likeliest<MentionType>(mention.kind === "EVENT" ? EVENT_TYPES : TIME_TYPES, chances);
}
