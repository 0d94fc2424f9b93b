import { inTextOrder, wordsOf, type Mention, type Note } from "../note/note";
import type { LabelledNote } from "./example";
import type { Random } from "./random";

/** Lists of names that can stand in for each other, such as drugs. */
export type SwapPools = readonly (readonly string[])[];

const SWAP_RATE = 0.3;
const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** Makes a new note with the same labels: other drugs, problems and dates, and now and then another case or layout. */
export function augmenter(pools: SwapPools, random: Random): <T extends Note>(note: T) => T {
  const poolOf = new Map(pools.flatMap((pool) => pool.map((name) => [name.toLowerCase(), pool] as const)));
  return (note) => {
    const swaps = new Map<string, string | undefined>();
    const [years, days] = [Math.floor(random.next() * 16) - 8, Math.floor(random.next() * 7)];
    const dashed = random.chance(0.1);
    const swapped = rewrite(note, (mention, words) => {
      if (mention.kind === "TIME") {
        return (dashed ? words.replace(/(?<=\d)\/(?=\d)/g, "-") : words)
          .replace(/\b(19|20)\d\d\b/g, (year) => String(Number(year) + years))
          .replace(new RegExp(WEEKDAYS.join("|"), "g"), (day) => WEEKDAYS[(WEEKDAYS.indexOf(day) + days) % 7]);
      }
      const key = words.toLowerCase();
      const pool = poolOf.get(key);
      if (!swaps.has(key)) swaps.set(key, pool && random.chance(SWAP_RATE) ? random.pick(pool) : undefined);
      const name = swaps.get(key);
      if (name && name.length <= 4 && random.chance(0.6)) return name.toUpperCase();
      return name && /^[A-Z][a-z]/.test(words) ? name[0].toUpperCase() + name.slice(1) : (name ?? words);
    });
    // These keep every offset.
    let { text } = swapped;
    if (random.chance(0.12)) text = text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
    else if (random.chance(0.03)) text = text.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
    if (random.chance(0.08)) text = text.replace(/(?<=[.:])\n/g, random.pick([" ", ","]));
    if (random.chance(0.15))
      text = text.replace(new RegExp(`([^\\n]{${60 + Math.floor(random.next() * 20)}}\\S*) `, "g"), "$1\n");
    return { ...swapped, text };
  };
}

function rewrite<T extends Note>(note: T, replace: (mention: Mention, words: string) => string): T {
  const mentions = (note.mentions ?? []).toSorted(inTextOrder);
  if (mentions.some((mention, index) => index > 0 && mention.start < mentions[index - 1].end)) return note;
  let [text, copied] = ["", 0];
  const moved = mentions.map((mention) => {
    text += note.text.slice(copied, mention.start);
    const start = text.length;
    text += replace(mention, wordsOf(note.text, mention));
    copied = mention.end;
    return { ...mention, start, end: text.length };
  });
  return { ...note, text: text + note.text.slice(copied), mentions: moved };
}

const SNIPPET_LENGTH = 350;
const JOINED_LENGTH = 700;

/** Strings about half of the short notes together, so that what they teach is also learned deep inside a long note. */
export function joinSnippets(notes: readonly LabelledNote[], random: Random): LabelledNote[] {
  const joined: LabelledNote[] = [];
  let open: LabelledNote | undefined;
  for (const note of notes) {
    const joins = note.text.length < SNIPPET_LENGTH && !note.coarse && !note.pairsOnly && random.chance(0.6);
    if (joins && open && open.text.length < JOINED_LENGTH)
      Object.assign(open, appended(open, note, random.pick(["\n", "\n\n", /\.$/.test(open.text) ? " " : "\n"])));
    else if (joins) joined.push((open = { ...note }));
    else joined.push(note);
  }
  return joined;
}

function appended(first: Note, second: Note, gap: string): Pick<Note, "text" | "mentions" | "links"> {
  const shift = first.text.length + gap.length;
  const ids = new Map(second.mentions?.map(({ id }) => [id, `${shift}:${id}`]));
  const mentions = (second.mentions ?? []).map((mention) => ({
    ...mention,
    ...(mention.kind === "TIME" && { anchor: ids.get(mention.anchor ?? "") ?? mention.anchor }),
    id: ids.get(mention.id)!,
    start: mention.start + shift,
    end: mention.end + shift,
  }));
  const links = (second.links ?? []).map((link) => ({ ...link, from: ids.get(link.from)!, to: ids.get(link.to)! }));
  return {
    text: first.text + gap + second.text,
    mentions: [...(first.mentions ?? []), ...mentions],
    links: [...(first.links ?? []), ...links],
  };
}
