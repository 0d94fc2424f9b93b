import { dayRange } from "../note/calendar";
import { groupBy, maxBy, obtain } from "../note/collections";
import { threeWay } from "../note/note";
import type { Grounds } from "./claim";
import type { DifferenceNetwork, Support } from "./difference-network";
import { linkGrounds } from "./link-claims";
import type { Moments } from "./moments";
import type { NoteFrame } from "./note-frame";
import { describe, gatherEpisodes } from "./occurrences";
import type { PatientView, StoredEdge, StoredMoment, StoredNetwork } from "./view";

/** Numbers things in the order in which they are first met. */
class Numbering<T> extends Map<T, number> {
  of(item: T): number {
    return obtain(this, item, () => this.size);
  }
}

/** Writes a settled chart as plain data, keeping only the moments and claims that an answer can need. */
export function packView(frames: readonly NoteFrame[], moments: Moments, rejected: Grounds[]): PatientView {
  const reports = frames.flatMap((frame) => [...frame.reports.values()]);
  const episodes = gatherEpisodes(reports, moments);
  const [kept, claims, supportNumbers] = [
    new Numbering<number>(),
    new Numbering<Grounds>(),
    new Map<Support, number>(),
  ];
  // Two episodes can share an onset, as a copied denial and its original do, but each needs a number of its own.
  for (const [{ onset }] of episodes) kept.of(kept.has(moments.find(onset)) ? moments.add() : moments.find(onset));

  const denials = groupBy(
    reports.filter(({ mention }) => mention.polarity === "NEGATIVE" && mention.experiencer !== "OTHER"),
    ({ concept }) => concept,
  );
  const occurrences = episodes.map((episode, index) => {
    const ends = episode.flatMap(({ end }) => (end === undefined ? [] : moments.find(end)));
    const last = maxBy(
      ends,
      (end) => Math.max(moments.dayRange(end)[0], -1e9) + (moments.dayRange(end)[1] < Infinity ? 0.5 : 0),
    );
    return describe(episode, index, denials, last === undefined ? undefined : kept.of(last));
  });

  for (const namesakes of groupBy(occurrences, ({ id }) => id).values()) {
    for (const [count, later] of namesakes.slice(1).entries()) later.id += `:${count + 2}`;
  }

  const [days, minutes] = [moments.days, moments.minutes].map(({ variables }) =>
    variables.flatMap(({ later }, from) =>
      [...later].map(([to, { gap, claim }]): StoredEdge => [
        kept.of(from),
        kept.of(to),
        gap,
        claims.of(moments.accepted[claim]),
      ]),
    ),
  );
  const supports: PatientView["supports"] = [];
  const store = (support: Support | undefined): number => {
    const fresh: Support[] = [];
    for (let each = support; each && !supportNumbers.has(each); each = each.rest) fresh.push(each);
    for (const each of fresh.reverse()) {
      supportNumbers.set(
        each,
        supports.push([
          claims.of(moments.accepted[each.claim]),
          each.rest ? supportNumbers.get(each.rest)! : -1,
          each.confidence,
        ]) - 1,
      );
    }
    return support ? supportNumbers.get(support)! : -1;
  };
  const finite = (bound: number): number | null => (Number.isFinite(bound) ? bound : null);
  const pack = ({ variables }: DifferenceNetwork, edges: StoredEdge[]): StoredNetwork => ({
    moments: [...kept.keys()].map((id): StoredMoment => [
      finite(variables[id].least),
      finite(variables[id].most),
      store(variables[id].leastSupport),
      store(variables[id].mostSupport),
    ]),
    edges,
  });

  const overlaps = new Map<string, PatientView["overlaps"][number]>();
  for (const frame of frames) {
    for (const link of frame.links.filter(({ relation, detail }) => threeWay(relation) === "OVERLAP" && !detail)) {
      const ends = [link.from, link.to].flatMap((id) => frame.reports.get(id) ?? []).filter(({ happened }) => happened);
      const [a, b] = ends.map(({ onset }) => kept.get(moments.find(onset)));
      if (a === undefined || b === undefined || a === b || Math.max(a, b) >= episodes.length) continue;
      obtain(overlaps, `${a} ${b}`, (): [number, number, number] => [
        a,
        b,
        claims.of(
          linkGrounds(
            "STATED_OVERLAP",
            link,
            ends.map(({ cite }) => cite),
          ),
        ),
      ]);
    }
  }

  const dated = frames.flatMap(({ note }) => (note.date ? [dayRange(note.date)!] : []));
  return {
    notes: frames.map(({ note: { id, date, text } }) => ({ id, date, text })),
    observed: dated.length ? [dated[0][0], dated.at(-1)![1]] : undefined,
    occurrences,
    days: pack(moments.days, days),
    minutes: pack(moments.minutes, minutes),
    overlaps: [...overlaps.values()],
    claims: [...claims.keys()],
    supports,
    rejected,
  };
}
