import { linkCandidates, type Pair } from "../extract/candidates";
import { isDirectCandidate } from "../extract/direct/direct-relations";
import { phraseRole } from "../extract/direct/heads-of-phrases";
import { analyse, stretchOf } from "../extract/direct/sentence";
import type { Reading } from "../extract/read-mentions";
import { threeWay, type Note, type Relation } from "../note/note";
import { GoldLinks } from "./targets";

/**
 * A note's candidate pairs, each with its direct relation. Where the corpus does not mark direct links, they are
 * derived as in the paper: close the links, keep those of an event and a time in one sentence, and of these the ones
 * whose mentions head their phrases in one clause, which the paper's annotators judged by eye.
 */
export function directExamples(
  note: Note,
  { document, placed }: Pick<Reading, "document" | "placed">,
): { pair: Pair; relation?: Relation }[] {
  const gold = new GoldLinks(note);
  const marked = note.links?.some(({ direct }) => direct !== undefined);
  return linkCandidates(placed)
    .filter(isDirectCandidate)
    .map((pair) => {
      const stated = gold.statedLink(pair);
      if (marked) return { pair, relation: stated?.direct ? threeWay(stated.relation) : undefined };
      const items = analyse(document, placed, ...stretchOf(document, pair));
      const ends = pair.map((end) => items.findIndex((item) => item.placed === end));
      const direct =
        items[ends[0]].clause === items[ends[1]].clause && ends.every((at) => phraseRole(items, at) !== "EMBEDDED");
      return { pair, relation: direct ? gold.closure.between(pair[0].mention.id, pair[1].mention.id) : undefined };
    });
}
