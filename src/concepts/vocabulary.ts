import { distance } from "fastest-levenshtein";
import { LRUCache } from "lru-cache";
import { createHash } from "node:crypto";
import { append, compareText, obtain, unique } from "../note/collections";
import type { ConceptEntry, Naming } from "../note/concept";
import { CHANGES, FORMS, MODIFIERS, PREPOSITIONS, REVERSING, termWords } from "./words";

const LONGEST_NAME = 8;
const SUGGESTIONS = 5;

/** Word order is ignored, so that "CT head", "head CT" and "CT of the head" are one name. */
const spelling = (words: readonly string[]): string =>
  words
    .filter((word) => word !== "of")
    .sort()
    .join(" ");

/** Decides what a term or a mention names. A term finds a mention when its key is among the mention's keys. */
export class Vocabulary {
  readonly version: string;
  private readonly concepts = new Map<string, string>();
  private readonly phrases = new Set<string>();
  private readonly codes = new Map<string, string>();
  private readonly ids = new Map<string, number>();
  private readonly parents = new Map<string, string[]>();
  private readonly namings = new LRUCache<string, Naming>({ max: 100_000 });

  /** An entry that shares its name with an earlier one adds to that concept. A synonym keeps its first owner. */
  constructor(entries: readonly ConceptEntry[]) {
    const hash = createHash("sha256");
    const claim = (name: string, concept: string): string => {
      const words = termWords(name);
      if (words.length > 1) this.phrases.add(words.join(" "));
      return obtain(this.concepts, spelling(words), () => concept);
    };
    const keys = entries.map((entry) => {
      hash.update(JSON.stringify(entry));
      const key = claim(entry.name, entry.name.toLowerCase());
      for (const synonym of entry.synonyms) claim(synonym, key);
      for (const code of entry.codes) this.codes.set(code.toLowerCase(), key);
      if (/^\d+$/.test(entry.codes[0])) obtain(this.ids, key, () => Number(entry.codes[0]));
      return key;
    });
    for (const [index, { parents }] of entries.entries()) {
      for (const parent of parents)
        append(this.parents, keys[index], this.codes.get(parent.toLowerCase()) ?? claim(parent, parent.toLowerCase()));
    }
    this.concepts.delete("");
    this.version = hash.digest("hex").slice(0, 12);
  }

  keyOf(term: string): string {
    return this.codes.get(term.trim().toLowerCase()) ?? this.name(term).concept;
  }

  /** A concept's first code if that is all digits, as OHDSI's ids are; otherwise 0. */
  conceptId(key: string): number {
    return this.ids.get(key) ?? 0;
  }

  defines(key: string): boolean {
    return this.find(termWords(key)) === key;
  }

  /** Whether the vocabulary lists these very words. */
  lists(words: string): boolean {
    return this.find(termWords(words)) !== undefined;
  }

  /** Whether it lists them in this order. */
  listsInOrder(words: string): boolean {
    return this.phrases.has(termWords(words).join(" "));
  }

  name(written: string): Naming {
    return obtain(this.namings, written, () => {
      const own = this.nameWords(termWords(written));
      // "vanc/zosyn" is two drugs.
      const parts = this.lists(written) ? [] : written.split(/[/+,&]| and /).filter((part) => part.trim().length > 1);
      const keys =
        parts.length > 1
          ? parts
              .map((part) => this.nameWords(termWords(part)).keys)
              .filter((each) => this.defines(each.at(-1)!))
              .flat()
          : [];
      return { concept: own.concept, keys: unique([...own.keys, ...keys]) };
    });
  }

  /** The listed concepts that are spelled most like a term, or that begin with it. */
  suggest(term: string): string[] {
    const wanted = spelling(termWords(term));
    const reach = Math.ceil(wanted.length / 3);
    const near: [concept: string, distance: number][] = [];
    for (const [name, concept] of this.concepts) {
      const edits = Math.abs(name.length - wanted.length) <= reach ? distance(name, wanted) : Infinity;
      if (edits <= reach || (wanted && name.startsWith(wanted))) near.push([concept, Math.min(edits, reach)]);
    }
    return unique(near.sort((a, b) => a[1] - b[1] || compareText(a[0], b[0])).map(([concept]) => concept)).slice(
      0,
      SUGGESTIONS,
    );
  }

  private find(words: readonly string[]): string | undefined {
    return (
      this.concepts.get(spelling(words)) ??
      this.concepts.get(spelling(words.map((word) => word.replace(/(?<=\w\w)s$/, ""))))
    );
  }

  /**
   * English puts the head of a name last, so "heparin-induced thrombocytopenia" is a thrombocytopenia and no heparin.
   * Each shorter ending is a broader name, down to the first that is listed, whose own parents then say what it is.
   */
  private nameWords(written: string[]): Naming {
    const words = (this.find(written) ? [...written] : this.headLast(written)).slice(-LONGEST_NAME);
    while (words.length > 1 && !this.listedEnding(words) && FORMS.has(words.at(-1)!)) words.pop();
    const keys: string[] = [];
    for (let start = 0; start < words.length; start++) {
      if (REVERSING.has(words[start - 1])) continue;
      const ending = words.slice(start);
      const concept =
        this.find(ending) ??
        (REVERSING.has(ending[0]) ? this.find([ending[0] + ending[1], ...ending.slice(2)]) : undefined);
      if (concept) return { concept: keys[0] ?? concept, keys: [...keys, ...this.lineage(concept)] };
      if (ending.length === 1 || !MODIFIERS.has(ending[0]))
        keys.push(ending.map((word) => this.find([word]) ?? word).join(" "));
    }
    return { concept: keys[0] ?? written.join(" "), keys: keys.length ? keys : [written.join(" ")] };
  }

  /** "Fracture of the hip" is a hip fracture, "rash from amoxicillin" only a rash, and "CKD stage 3" a CKD. */
  private headLast(written: readonly string[]): string[] {
    const words = written
      .join(" ")
      .replace(/ (?:(?:stage|grade|class) \w+|[1-5][ab]?)$/, (stage, at: number, all: string) =>
        this.lists(all.slice(0, at)) ? "" : stage,
      )
      .split(" ");
    const split = words.findIndex((word, index) => index > 0 && PREPOSITIONS.has(word));
    if (split < 0) return words;
    const [head, object] = [words.slice(0, split), words.slice(split + 1)];
    // "Acute on chronic X" and "anticoagulation with heparin" have their name at the end.
    if (head.every((word) => MODIFIERS.has(word)) || this.nameWords(object).keys.includes(this.find(head) ?? ""))
      return this.headLast(object);
    return words[split] === "of" || (words[split] === "in" && CHANGES.has(head.at(-1)!))
      ? [...object, ...head, ...(words[split] === "in" ? ["change"] : [])]
      : head;
  }

  /** Whether a listed name of several words ends here, as "heart attack" does. */
  private listedEnding(words: readonly string[]): boolean {
    return words.slice(1).some((_, start) => this.find(words.slice(start)));
  }

  private lineage(concept: string): string[] {
    const found = new Set([concept]);
    for (const each of found) for (const parent of this.parents.get(each) ?? []) found.add(parent);
    return [...found];
  }
}
