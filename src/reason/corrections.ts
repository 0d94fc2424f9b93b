import { maxBy } from "../note/collections";
import { inTextOrder, wordsOf, type ExtractedNote, type Link, type Mention } from "../note/note";
import type { Correction, Reviewed } from "../note/record";
import { settle } from "./closure";

const reviewedIn = (correction: Correction): Reviewed[] =>
  correction.kind === "LINK" ? [correction.from, correction.to] : [correction.of];

/** A correction stands for as long as the words that it is about stay where they were. */
export const stillApplies = (correction: Correction, text: string): boolean =>
  reviewedIn(correction).every(({ mention, words }) => wordsOf(text, mention) === words);

/** Applies corrections in order, over whatever the models found, and makes the links consistent again. */
export function applyCorrections(note: ExtractedNote, corrections: readonly Correction[]): ExtractedNote {
  if (!corrections.length) return note;
  const mentions = note.mentions.map((mention) => ({ ...mention }));
  // A newer model may draw the span differently, or miss it.
  const locate = ({ mention: seen }: Reviewed): Mention => {
    const shared = ({ kind, start, end }: Mention): number =>
      kind === seen.kind ? Math.min(end, seen.end) - Math.max(start, seen.start) : 0;
    const found = maxBy(mentions, (each) => shared(each) - (each.end - each.start) / 1e6);
    if (found && shared(found) > 0) return found;
    mentions.push({
      ...seen,
      id: `reviewed-${seen.start}-${seen.end}`,
      ...(seen.kind === "TIME" && { anchor: undefined, offset: undefined }),
    });
    return mentions.at(-1)!;
  };

  let links: Link[] = [
    ...note.links,
    ...note.rejectedLinks.flatMap(({ reason, ...link }) => (reason === "REVIEWER" ? [] : link)),
  ];
  let refused = note.rejectedLinks.filter(({ reason }) => reason === "REVIEWER");
  for (const correction of corrections) {
    if (correction.kind === "ASSERTION") {
      Object.assign(locate(correction.of), correction.assertion);
      continue;
    }
    const [from, to] = [locate(correction.from).id, locate(correction.to).id];
    const joins = (link: Link): boolean =>
      (link.from === from && link.to === to) || (link.from === to && link.to === from);
    const { relation, detail } = correction;
    const replaced = [...links, ...refused].find(joins);
    [links, refused] = [links.filter((link) => !joins(link)), refused.filter((link) => !joins(link))];
    // First, so that the latest word wins where two corrections clash.
    if (relation && from !== to) links.unshift({ from, to, relation, detail, confidence: 1, source: "CORRECTION" });
    else if (replaced) refused.push({ ...replaced, reason: "REVIEWER" });
  }
  const settled = settle(links);
  return {
    ...note,
    mentions: mentions.sort(inTextOrder),
    links: settled.links,
    rejectedLinks: [...settled.rejectedLinks, ...refused],
  };
}
