import { firstIndex } from "../../note/collections";
import { isEvent, type ExtractedNote, type Mention } from "../../note/note";

/** The .ann file for a note's text. */
export function toBrat({ text, mentions, links }: ExtractedNote): string {
  // brat counts characters, where a string counts a surrogate pair as two.
  const pairs = Array.from(text.matchAll(/[\u{10000}-\u{10FFFF}]/gu), ({ index }) => index);
  const offset = (unit: number): number => unit - firstIndex(pairs, (index) => index >= unit);
  const ids = new Map(mentions.map(({ id }, index) => [id, `T${index + 1}`]));
  const span = (mention: Mention): string => {
    // A line of the file cannot hold a line break, so a mention that does is written in fragments.
    const fragments = [...text.slice(mention.start, mention.end).matchAll(/[^\r\n\t]+/g)];
    const offsets = fragments.map(
      ({ 0: words, index }) => `${offset(mention.start + index)} ${offset(mention.start + index + words.length)}`,
    );
    return `${ids.get(mention.id)}\t${mention.type ?? (isEvent(mention) ? "EVENT" : "TIMEX3")} ${offsets.join(";")}\t${fragments.map(([words]) => words).join(" ")}`;
  };
  const attributes = mentions.flatMap((mention) => {
    const values = isEvent(mention)
      ? { Polarity: mention.polarity, Modality: mention.modality, Experiencer: mention.experiencer }
      : { Section: mention.section };
    return Object.entries(values).flatMap(([name, value]) => (value ? `${name} ${ids.get(mention.id)} ${value}` : []));
  });
  const values = mentions.flatMap((mention) =>
    !isEvent(mention) && mention.value
      ? `AnnotatorNotes ${ids.get(mention.id)}\t${mention.value.replace(/\s/g, " ")}`
      : [],
  );
  const relations = links.map(
    ({ from, to, relation, detail }) => `${detail ?? relation} Arg1:${ids.get(from)} Arg2:${ids.get(to)}`,
  );
  const numbered = (prefix: string, lines: string[]): string[] =>
    lines.map((line, index) => `${prefix}${index + 1}\t${line}`);
  return [...mentions.map(span), ...numbered("A", attributes), ...numbered("R", relations), ...numbered("#", values)]
    .map((line) => `${line}\n`)
    .join("");
}
