import { byId, inTextOrder, inverse, threeWay, type Link, type Mention } from "../note/note";
import { Closure } from "../reason/closure";
import type { Tallies } from "./tally";

function linkType({ from, to }: Link, mentions: ReadonlyMap<string, Mention>): string {
  const ends = [from, to].map((id) => mentions.get(id));
  return ends.some((end) => end?.kind === "TIME" && end.section)
    ? "section"
    : ends
        .map((end) => end?.kind ?? "EVENT")
        .sort()
        .join("-");
}

/** The paper's closure F1: a system link is right if the gold closure holds it, and the reverse for recall. */
export function scoreClosure(
  tallies: Tallies,
  name: string,
  gold: readonly Link[],
  system: readonly Link[],
  mentions?: readonly Mention[],
): void {
  const mentionsById = mentions && byId(mentions);
  for (const [links, other, count] of [
    [system, gold, "predicted"],
    [gold, system, "expected"],
  ] as const) {
    const closure = new Closure(other);
    for (const link of links) {
      const relation = threeWay(link.relation);
      if (!relation) continue;
      const holds = closure.holds(link.from, relation, link.to);
      tallies.of(name)[count](holds);
      if (mentionsById) tallies.of(`${name}, ${linkType(link, mentionsById)}`)[count](holds);
    }
  }
}

/** Each label's F1, with every pair read in text order. */
export function scoreLabels(
  tallies: Tallies,
  name: string,
  gold: readonly Link[],
  system: readonly Link[],
  mentions: readonly Mention[],
): void {
  const mentionsById = byId(mentions);
  const answers = new Map(system.map(({ from, to, relation }) => [`${from}\0${to}`, relation]));
  for (const { from, to, relation } of gold) {
    const reversed = inTextOrder(mentionsById.get(from)!, mentionsById.get(to)!) > 0;
    const [expected, predicted] = [relation, answers.get(`${from}\0${to}`)].map((label) =>
      reversed && label ? inverse(label) : label,
    );
    tallies.compareLabels(name, expected, predicted);
  }
}

/** Each system mention stands for the gold mention of its kind that it overlaps most, one to one. */
export function matchMentions(gold: readonly Mention[], system: readonly Mention[]): Map<string, string> {
  const overlaps = system.flatMap((found) =>
    gold.flatMap((truth) => {
      const size = Math.min(found.end, truth.end) - Math.max(found.start, truth.start);
      return size > 0 && found.kind === truth.kind ? [{ found: found.id, truth: truth.id, size }] : [];
    }),
  );
  const [matches, taken] = [new Map<string, string>(), new Set<string>()];
  for (const { found, truth } of overlaps.sort((a, b) => b.size - a.size)) {
    if (matches.has(found) || taken.has(truth)) continue;
    matches.set(found, truth);
    taken.add(truth);
  }
  return matches;
}
