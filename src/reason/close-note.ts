import type { ExtractedNote, Link, Mention, Note } from "../note/note";
import { Closure, settle } from "./closure";

/**
 * Makes a note's links consistent. A pair that the user asked about must get a relation, so where the model's answer
 * contradicts surer links, it takes the relation that those imply.
 */
export function closeNote(note: Note, { mentions, links }: { mentions: Mention[]; links: Link[] }): ExtractedNote {
  const settled = settle(links);
  if (!note.links) return { ...note, mentions, ...settled };
  const closure = new Closure(settled.links);
  const accepted = new Set(settled.links);
  const answered = links.flatMap((link): Link[] => {
    if (accepted.has(link)) return [link];
    if (link.source !== "BTR_CE") return [];
    return [
      {
        from: link.from,
        to: link.to,
        relation: closure.between(link.from, link.to),
        confidence: 1 - link.confidence!,
        source: "CLOSURE",
      },
    ];
  });
  return {
    ...note,
    mentions,
    links: answered,
    rejectedLinks: settled.rejectedLinks.filter(({ source }) => source !== "BTR_CE"),
  };
}
