import { Tokenizer } from "@huggingface/tokenizers";
import { LRUCache } from "lru-cache";
import { readFileSync } from "node:fs";
import { join } from "node:path";

// Beyond this a "word" is a hash or a run of junk, and its tail tells the model nothing.
const MAX_WORD_LENGTH = 40;
const MAX_PIECES = 12;

/** Tokenizes word by word, which keeps UTF-16 offsets exact and lets a cache do nearly all of the work. */
export class WordTokenizer {
  readonly open: number;
  readonly close: number;
  private readonly tokenizer: Tokenizer;
  private readonly cache = new LRUCache<string, number[]>({ max: 100_000 });

  constructor(folder: string) {
    this.tokenizer = new Tokenizer(JSON.parse(readFileSync(join(folder, "tokenizer.json"), "utf8")) as object, {});
    [this.open, this.close] = this.tokenizer.encode("").ids;
  }

  /** At least one piece, so that every word has a state. */
  pieces(word: string): number[] {
    let pieces = this.cache.get(word);
    if (!pieces) {
      const encode = (text: string): number[] => this.tokenizer.encode(` ${text}`, { add_special_tokens: false }).ids;
      pieces = encode(word.slice(0, MAX_WORD_LENGTH)).slice(0, MAX_PIECES);
      if (!pieces.length) pieces = encode("?");
      this.cache.set(word, pieces);
    }
    return pieces;
  }
}
