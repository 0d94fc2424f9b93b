import { firstIndex } from "../note/collections";
import { happened, SECTION_TIMES } from "../note/note";
import type { Placed } from "./document";

/** An event comes before a time; two of a kind stand in text order. */
export type Pair = [subject: Placed, object: Placed];

export const orient = (a: Placed, b: Placed): Pair =>
  (a.mention.kind === b.mention.kind ? a.index < b.index : a.mention.kind === "EVENT") ? [a, b] : [b, a];

export const pairKey = ([subject, object]: Pair): string => `${subject.index} ${object.index}`;

/** Up to `before` items ahead of a mention and `after` items behind it. */
function around(items: readonly Placed[], { index }: Placed, before: number, after: number): Placed[] {
  const at = firstIndex(items, (item) => item.index >= index);
  const next = items[at]?.index === index ? at + 1 : at;
  return [...items.slice(Math.max(at - before, 0), at), ...items.slice(next, next + after)];
}

const ofKind = (placed: readonly Placed[], kind: string): Placed[] =>
  placed.filter(({ mention }) => mention.kind === kind);

/** The pairs worth classifying. Each mention proposes a bounded number, so they grow linearly with the note. */
export function linkCandidates(placed: readonly Placed[]): Pair[] {
  const pairs = new Map<string, Pair>();
  const propose = (a: Placed, others: (Placed | undefined)[], before = Infinity, after = Infinity): void => {
    for (const b of others) {
      if (!b || b.sentence < a.sentence - before || b.sentence > a.sentence + after) continue;
      const pair = orient(a, b);
      pairs.set(pairKey(pair), pair);
    }
  };
  const times = ofKind(placed, "TIME");
  const sectionTimes = SECTION_TIMES.map((name) =>
    times.find(({ mention }) => "section" in mention && mention.section === name),
  );
  const real = placed.filter(({ mention }) => mention.kind === "EVENT" && happened(mention));
  const lastSeen = new Map<string, Placed>();
  for (const each of placed) propose(each, [placed[each.index + 1]], 0, 2);
  for (const event of ofKind(placed, "EVENT")) {
    propose(event, around(times, event, 4, 4), 0, 0);
    propose(event, around(times, event, 3, 2), 6, 2);
  }
  for (const event of real) {
    propose(event, around(real, event, 0, 10), 0, 4);
    propose(event, [...sectionTimes, lastSeen.get(event.words)]);
    lastSeen.set(event.words, event);
  }
  return [...pairs.values()];
}

/** For each time, the mentions that it might count from. Operations are sought farther back, for "POD#9". */
export function anchorCandidates(placed: readonly Placed[]): (time: Placed) => Placed[] {
  const [events, times] = [ofKind(placed, "EVENT"), ofKind(placed, "TIME")];
  const milestones = events.filter(({ mention }) => mention.type === "TREATMENT" || mention.type === "OCCURRENCE");
  return (time) => [
    ...new Set([...around(events, time, 12, 5), ...around(times, time, 6, 2), ...around(milestones, time, 30, 6)]),
  ];
}
