import { LRUCache } from "lru-cache";
import { singular } from "pluralize";
import { obtain } from "../note/collections";

const set = (words: string): ReadonlySet<string> => new Set(words.split(" "));

/** Leading words that leave the concept as it is. */
export const MODIFIERS = set(
  "severe mild moderate marked significant profound massive slight small large extensive diffuse acute subacute chronic " +
    "persistent recurrent intermittent progressive worsening new onset left right bilateral l r lt rt sided first second " +
    "initial repeat prior previous iv po oral intravenous subcutaneous sc sq im empiric prophylactic therapeutic high low " +
    "dose home emergent urgent elective postop",
);

/** Trailing words that give a form, a salt or an instance: a heparin drip is heparin. */
export const FORMS = set(
  "drip gtt infusion therapy treatment dose dosing bolus load tablet tab capsule pill course injection shot taper burst " +
    "patch cream ointment inhaler drop solution protocol regimen prophylaxis ppx use placement insertion procedure episode " +
    "history diagnosis initiation administration flare attack spell pca event scan study iv po sq sc er xl xr sr ds sodium sulfate hydrochloride hcl succinate tartrate besylate " +
    "oral disorder finding",
);

/** "Non-diabetic" and "anti-heparin" are not kinds of what follows. */
export const REVERSING = set("non anti pseudo pre post no without");

export const PREPOSITIONS = set("of in on to at with from due for after secondary");
/** A "fall in platelets" is no fall. */
export const CHANGES = set("fall drop rise decline decrease increase");

const FILLERS = set("the a an his her their");
const stems = new LRUCache<string, string>({ max: 50_000 });

// Short words are mostly abbreviations, whose last s may be no plural.
const stem = (word: string): string =>
  word.length <= 4 ? word : obtain(stems, word, () => singular(word).replace(/[ao]e/g, "e").replace(/our$/, "or"));

/** Folds case, accents, plurals and British spelling, and drops articles, possessives and a trailing dose. */
export const termWords = (term: string): string[] =>
  term
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}|['’]s\b/gu, "")
    .replace(/(?<=\p{L}) [\d.,]+ ?(mg|mcg|g|units?|ml|meq)\b.*/su, "")
    .replace(/\bpost[ -]?op(erative)?\b/, "postop")
    .split(/[^\p{L}\p{N}]+/u)
    .filter(
      (word, index, all) =>
        word && !(FILLERS.has(word) && index < all.length - 1 && (word !== "a" || (!index && all[1].length > 3))),
    )
    .map(stem);
