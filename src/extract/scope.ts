import { happened, type EventMention } from "../note/note";
import type { Document, Placed } from "./document";
import type { Window } from "./windows";

/** Longer text holds its own against what came before it. */
const LONGEST_STRETCH = 16;

const assertionOf = ({ mention }: Placed): string => {
  const { polarity, modality, experiencer } = mention as EventMention;
  return `${polarity} ${modality} ${experiencer}`;
};

/**
 * Short lines may have taken a denial or a doubt from the line or section above them. These are the stretches to read
 * again on their own: each starts at such a boundary, and covers the events that share the assertion from before it.
 */
export function stretchesInDoubt({ text, words, sentenceTokens }: Document, placed: readonly Placed[]): Window[] {
  const events = placed.filter(({ mention }) => mention.kind === "EVENT");
  return events.flatMap((event, index): Window[] => {
    const before = events[index - 1] as Placed | undefined;
    if (!before || happened(event.mention as EventMention) || assertionOf(event) !== assertionOf(before)) return [];
    if (before.line === event.line || before.sentence === event.sentence) return [];
    // The items of a list have no cue of their own, and rightly share their heading's.
    const hasOwnCue =
      before.firstToken > sentenceTokens[before.sentence] &&
      /\p{L}/u.test(text.slice(words[before.firstWord - 1].start, before.mention.start));
    if (!hasOwnCue && words[before.firstWord].section === words[event.firstWord].section) return [];
    let last = index;
    while (
      events[last + 1] &&
      assertionOf(events[last + 1]) === assertionOf(event) &&
      sentenceTokens[events[last + 1].sentence + 1] - event.firstToken < LONGEST_STRETCH
    )
      last++;
    const range: Window["range"] = [sentenceTokens[before.sentence + 1], sentenceTokens[events[last].sentence + 1]];
    return range[1] - range[0] <= 2 * LONGEST_STRETCH ? [{ range, core: range }] : [];
  });
}
