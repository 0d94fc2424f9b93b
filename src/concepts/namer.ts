import { unique } from "../note/collections";
import type { Namer, Naming } from "../note/concept";
import { isEvent, wordsOf, type EventMention } from "../note/note";
import type { Vocabulary } from "./vocabulary";

const NEIGHBOURHOOD = 60;

/** The mention's words, with as many of its neighbours as make a listed name: the tagger sometimes stops short. */
function widened(text: string, mention: EventMention, vocabulary: Vocabulary): string {
  const words = wordsOf(text, mention);
  const before =
    /(?:\p{L}+[ -])?(\p{L}+[ -])$/u.exec(text.slice(Math.max(mention.start - NEIGHBOURHOOD, 0), mention.start)) ?? [];
  const after = /^([ -]\p{L}+)(?:[ -]\p{L}+)?/u.exec(text.slice(mention.end, mention.end + NEIGHBOURHOOD)) ?? [];
  const wider = [...after.map((more) => words + more), ...before.map((more) => more + words)];
  return (
    wider.find((name) => !/\b(of|the|an?|his|her)\b/i.test(name.replace(words, "")) && vocabulary.listsInOrder(name)) ??
    words
  );
}

/** Its letters come in order, the first at the start of a word, where the tagger may have left off a first word. */
function abbreviates(short: string, words: string, vocabulary: Vocabulary): boolean {
  const fits = (letters: string[]): boolean => new RegExp(`\\b${letters.join(".*")}`, "is").test(words);
  const letters = [...short.replace(/[^A-Za-z]/g, "")];
  return words.length < NEIGHBOURHOOD && (fits(letters) || (!vocabulary.lists(short) && fits(letters.slice(1))));
}

const UNDOING =
  /remov|revers|takedown|revis|exchang|antidote|antagonist|inhibit|block|withdraw|desensit|free|sparing|antibod|allerg|level|induced|associated/i;

/** An unlisted treatment that begins with a listed one, such as "insulin sliding scale", is a way of giving it. */
function named(words: string, { type }: EventMention, vocabulary: Vocabulary): Naming {
  const naming = vocabulary.name(words);
  const [first] = words.split(/\s/, 1);
  if (
    type !== "TREATMENT" ||
    first.length < 5 ||
    vocabulary.defines(naming.keys.at(-1)!) ||
    UNDOING.test(words) ||
    !vocabulary.lists(first)
  )
    return naming;
  return { concept: naming.concept, keys: unique([...naming.keys, ...vocabulary.name(first).keys]) };
}

/** Names the mentions of a note, using the abbreviations that it defines as "long form (LF)". */
export const namer =
  (vocabulary: Vocabulary): Namer =>
  ({ text, mentions }) => {
    const defined = new Map<string, string>();
    for (const mention of mentions.filter(isEvent)) {
      const words = wordsOf(text, mention);
      const short = /^ ?\(([A-Z][A-Za-z\d-]{0,7}[A-Z\d])s?\)/.exec(text.slice(mention.end, mention.end + 14))?.[1];
      if (short && short.length < words.length && abbreviates(short, words, vocabulary)) defined.set(short, words);
    }
    return (mention) => {
      const words = wordsOf(text, mention);
      const long = defined.get(words);
      if (!long) return named(widened(text, mention, vocabulary), mention, vocabulary);
      // The note's own definition outranks the vocabulary's reading of the letters.
      const { concept, keys } = vocabulary.name(long);
      return { concept, keys: vocabulary.lists(words) ? keys : [...keys, vocabulary.keyOf(words)] };
    };
  };
