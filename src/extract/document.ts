import type { WordTokenizer } from "../encoder/tokenizer";
import { firstIndex } from "../note/collections";
import type { Mention, Span } from "../note/note";
import { findSections, SECTIONS, type SectionName } from "./sections";
import { sentenceStarts } from "../note/sentences";

export interface Word extends Span {
  /** Index of its first token. */
  token: number;
  sentence: number;
  line: number;
  section: SectionName;
}

/** What the encoder is told of one word piece. Its tokenizer drops case and line breaks, so `shape` restores them. */
export type Token = [id: number, shape: number, section: number];

/** A note's text, cut into the units that every model works on. */
export interface Document {
  text: string;
  words: Word[];
  tokens: Token[];
  /** The first token of each sentence, and last the number of tokens. */
  sentenceTokens: number[];
  open: Token;
  close: Token;
}

/** A mention, located among the document's words and tokens. Both ranges include their ends. */
export interface Placed {
  mention: Mention;
  index: number;
  words: string;
  firstWord: number;
  lastWord: number;
  firstToken: number;
  lastToken: number;
  sentence: number;
  line: number;
}

export const SHAPE_COUNT = 17;

// Letters and digits part, so that "x3d" and "POD2" look like "x 3 d" and "POD 2".
const WORD = /\[\*\*|\*\*\]|[\p{L}\p{M}]+|\p{N}+|[^\s\p{C}]/gu;

function shapeOf(word: string, gap: string, breaks: number): number {
  const spacing = breaks ? Math.min(breaks + 1, 3) : Number(gap !== "");
  const [lower, upper] = [word.toLowerCase(), word.toUpperCase()];
  const casing = lower === upper ? 0 : word === lower ? 1 : word === upper ? 2 : 3;
  return 1 + spacing * 4 + casing;
}

export function readDocument(text: string, tokenizer: WordTokenizer): Document {
  const [sections, starts] = [findSections(text), sentenceStarts(text)];
  const words: Word[] = [];
  const tokens: Token[] = [];
  const sentenceTokens: number[] = [];
  let [section, nextStart, line] = [0, 0, 0];
  for (const { 0: word, index: start } of text.matchAll(WORD)) {
    // The brackets of a de-identified date say nothing.
    if (word === "[**" || word === "**]") continue;
    while (sections[section + 1]?.start <= start) section++;
    if (starts[nextStart] <= start) sentenceTokens.push(tokens.length);
    while (starts[nextStart] <= start) nextStart++;
    const gap = words.length ? text.slice(words[words.length - 1].end, start).replace("**]", "") : "\n";
    const breaks = gap === "" || gap === " " ? 0 : gap.split("\n").length - 1;
    line += breaks;
    const { name } = sections[section];
    words.push({
      start,
      end: start + word.length,
      token: tokens.length,
      sentence: sentenceTokens.length - 1,
      line,
      section: name,
    });
    let shape = shapeOf(word, gap, breaks);
    for (const id of tokenizer.pieces(word)) {
      tokens.push([id, shape, SECTIONS.indexOf(name)]);
      shape = 0;
    }
  }
  sentenceTokens.push(tokens.length);
  return { text, words, tokens, sentenceTokens, open: [tokenizer.open, 0, 0], close: [tokenizer.close, 0, 0] };
}

/** Locates mentions that are already in text order. One that covers no word stands on the nearest. */
export function place({ text, words, tokens }: Document, mentions: readonly Mention[]): Placed[] {
  return mentions.map((mention, index) => {
    const firstWord = Math.min(
      firstIndex(words, ({ end }) => end > mention.start),
      words.length - 1,
    );
    const lastWord = Math.max(firstIndex(words, ({ start }) => start >= mention.end) - 1, firstWord);
    const { token: firstToken, sentence, line } = words[firstWord];
    const lastToken = (words[lastWord + 1]?.token ?? tokens.length) - 1;
    const written = text.slice(mention.start, mention.end).toLowerCase().replace(/\s+/g, " ");
    return { mention, index, words: written, firstWord, lastWord, firstToken, lastToken, sentence, line };
  });
}
