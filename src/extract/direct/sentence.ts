import { firstIndex } from "../../note/collections";
import { wordsOf } from "../../note/note";
import type { Document, Placed } from "../document";
import { partsOfSpeech } from "../parts-of-speech";

/** A word, or a whole mention. */
export interface Item {
  word: string;
  /** A universal POS tag, or a mention's kind. */
  tag: string;
  placed?: Placed;
  /** The POS tags of a mention's words. */
  innerTags?: string[];
  clause: number;
}

const CLAUSE_WORDS = /^(;|but|which|who|when|while|where|because|although|though|so|then|whereas|however)$/;
const LONGEST_SENTENCE = 120;

export const isVerb = ({ tag }: Item): boolean => tag === "VERB" || tag === "AUX";

/** The stretch of words that a pair is judged in: its sentence, or a part of it if that runs on. */
export function stretchOf({ words }: Document, [event, time]: readonly Placed[]): [first: number, last: number] {
  const [first, next] = [0, 1].map((step) => firstIndex(words, ({ sentence }) => sentence >= event.sentence + step));
  if (next - first <= LONGEST_SENTENCE) return [first, next - 1];
  const [low, high] = [Math.min(event.firstWord, time.firstWord), Math.max(event.lastWord, time.lastWord)];
  const step = LONGEST_SENTENCE / 4;
  return [
    Math.max((Math.floor(low / step) - 1) * step, first),
    Math.min((Math.ceil(high / step) + 1) * step, next - 1),
  ];
}

/** Tags a stretch of words, folds each mention into one item, and numbers the clauses. This stands in for a parser. */
export function analyse(document: Document, placed: readonly Placed[], first: number, last: number): Item[] {
  const tags = partsOfSpeech(document, first, last);
  const items: Item[] = [];
  let next = firstIndex(placed, ({ firstWord }) => firstWord >= first);
  for (let word = first; word <= last;) {
    const start = word++;
    if (placed[next]?.firstWord !== start)
      items.push({
        word: wordsOf(document.text, document.words[start]).toLowerCase(),
        tag: tags[start - first],
        clause: 0,
      });
    for (; placed[next]?.firstWord < word; next++) {
      const { mention, words, firstWord, lastWord } = placed[next];
      items.push({
        word: words,
        tag: mention.kind,
        placed: placed[next],
        innerTags: tags.slice(firstWord - first, lastWord - first + 1),
        clause: 0,
      });
      word = Math.max(word, lastWord + 1);
    }
  }
  let [clause, hasVerb] = [0, false];
  for (const [index, item] of items.entries()) {
    // "and" or a comma opens a clause only between two verbs; otherwise it joins nouns.
    const joinsVerbs = hasVerb && /^(and|,)$/.test(item.word) && items.slice(index + 1, index + 4).some(isVerb);
    if (joinsVerbs || CLAUSE_WORDS.test(item.word)) [clause, hasVerb] = [clause + 1, false];
    item.clause = clause;
    hasVerb ||= isVerb(item);
  }
  return items;
}
