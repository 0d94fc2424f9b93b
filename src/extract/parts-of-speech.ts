import englishModel from "wink-eng-lite-web-model";
import winkNLP, { type WinkMethods } from "wink-nlp";
import type { Document } from "./document";

export const PARTS_OF_SPEECH = "X ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB".split(
  " ",
);

let tagger: WinkMethods | undefined;

/** A universal POS tag for each word from `first` to `last`. */
export function partsOfSpeech({ text, words }: Document, first: number, last: number): string[] {
  tagger ??= winkNLP(englishModel, ["pos"]);
  const written = words.slice(first, last + 1).map(({ start, end }) => text.slice(start, end));
  const tokens = tagger.readDoc(written.join(" ")).tokens();
  const [values, tags] = [tokens.out(), tokens.out(tagger.its.pos)];
  // wink splits a few words further, such as "cannot".
  let at = 0;
  return written.map((word) => {
    const tag = tags[at] ?? "X";
    for (let covered = 0; covered < word.length && at < values.length; at++) covered += values[at].length;
    return tag;
  });
}
