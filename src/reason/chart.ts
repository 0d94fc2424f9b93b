import { dayRange, dayToIso } from "../note/calendar";
import { append, maxBy } from "../note/collections";
import { Paths, type Pivot, type Proof } from "./paths";
import { OVERLAP_DECAY, SURE } from "./thresholds";
import type { Occurrence, PatientView } from "./view";

/** When a moment was, as ISO 8601 dates. */
export interface Dating {
  value?: string;
  earliest?: string;
  latest?: string;
  confidence?: number;
}

export interface Ordering {
  relation: "BEFORE" | "AFTER" | "OVERLAP" | "UNKNOWN";
  proof?: Proof;
}

export type Scale = "days" | "minutes";

const [FIRST_DAY, LAST_DAY] = [dayRange("1000")![0], dayRange("9999")![1]];
const isoDay = (day: number): string | undefined => (day >= FIRST_DAY && day <= LAST_DAY ? dayToIso(day) : undefined);

/** Answers questions of order from a patient's view. */
export class Chart {
  readonly days: Paths;
  readonly happened: Occurrence[];
  private readonly minutes: Paths;
  private readonly sequence: Paths;
  private readonly countsHours: boolean;
  private readonly byKey = new Map<string, Occurrence[]>();
  private readonly overlaps = new Map<number, [other: number, claim: number][]>();
  private readonly datings: Dating[] = [];

  constructor(readonly view: PatientView) {
    [this.days, this.minutes, this.sequence] = [
      new Paths(view, view.days),
      new Paths(view, view.minutes),
      new Paths(view, view.minutes, 1),
    ];
    this.countsHours = view.minutes.edges.some(([, , gap]) => gap < 0);
    this.happened = view.occurrences.filter(({ happened }) => happened);
    for (const occurrence of view.occurrences) for (const key of occurrence.keys) append(this.byKey, key, occurrence);
    for (const [a, b, claim] of view.overlaps) {
      append(this.overlaps, a, [b, claim]);
      append(this.overlaps, b, [a, claim]);
    }
  }

  /** In timeline order, whether or not they happened. */
  named(key: string): readonly Occurrence[] {
    return this.byKey.get(key) ?? [];
  }

  get keys(): Iterable<string> {
    return this.byKey.keys();
  }

  dating(moment: number): Dating {
    return (this.datings[moment] ??= this.date(moment));
  }

  /** The claims behind a moment's bounds. */
  datingClaims(moment: number): number[] {
    return [...this.days.support(moment, "least").claims(), ...this.days.support(moment, "most").claims()];
  }

  /** The most that is known of how far `to` lies past `from`: a lower bound. */
  leastGap(from: number, to: number, scale: Scale, pivot: Pivot = "from"): Proof | undefined {
    const paths = this[scale];
    return maxBy(
      [paths.byDates(from, to), paths.byPath(from, to, pivot)].flatMap((proof) => proof ?? []),
      ({ gap, confidence }) => gap + confidence / 2,
    );
  }

  /** Whether one occurrence is known to have begun before another. With `surest`, it seeks the best of all proofs. */
  precedes(a: number, b: number, pivot: Pivot = "to", surest = false): Proof | undefined {
    if (a >= b) return undefined;
    return this.strictly(a, b, pivot, surest) ?? this.throughOverlap(a, b, pivot);
  }

  /** Whether an occurrence began before all of some others, and so before whichever of them was really first. */
  precedesAll(a: number, others: readonly Occurrence[], surest = false): Proof | undefined {
    let weakest: Proof | undefined;
    for (const { index } of others) {
      const proof = this.precedes(a, index, "to", surest);
      if (!proof) return undefined;
      if (!weakest || proof.confidence < weakest.confidence) weakest = proof;
    }
    return weakest;
  }

  /** The first onset of one concept against the first of another. Both lists are in timeline order. */
  order(a: readonly Occurrence[], b: readonly Occurrence[]): Ordering {
    if (!a.length || !b.length) return { relation: "UNKNOWN" };
    const [first, second] = [this.contenders(a), this.contenders(b)];
    const [before, after] = [this.precedesAll(a[0].index, second, true), this.precedesAll(b[0].index, first, true)];
    if (before || after) return { relation: before ? "BEFORE" : "AFTER", proof: before ?? after };
    if (a[0] === b[0]) return { relation: "OVERLAP", proof: { gap: 0, confidence: 1, claims: () => [] } };
    const claim = this.overlaps.get(a[0].index)?.find(([other]) => other === b[0].index)?.[1];
    const confidence = claim === undefined ? 0 : this.view.claims[claim].confidence;
    return confidence >= SURE.overlap && first.length + second.length === 2
      ? { relation: "OVERLAP", proof: { gap: 0, confidence, claims: () => [claim!] } }
      : { relation: "UNKNOWN" };
  }

  /** The occurrences that dates do not rule out as the first. */
  contenders(occurrences: readonly Occurrence[]): Occurrence[] {
    return occurrences.filter(({ index }) => this.days.range(index)[0] <= this.days.range(occurrences[0].index)[1]);
  }

  private strictly(a: number, b: number, pivot: Pivot, surest: boolean): Proof | undefined {
    const [early, late] = [this.days.range(a), this.days.range(b)];
    // Bounds have flowed along every path, so these rule one out.
    if (early[0] > late[0] || early[1] > late[1]) return undefined;
    const attempts = [
      () => this.days.byDates(a, b),
      () => this.minutes.byDates(a, b),
      () => this.sequence.byPath(a, b, pivot),
      () => this.days.byPath(a, b, pivot),
      () => (this.countsHours ? this.minutes.byPath(a, b, pivot) : undefined),
    ];
    let best: Proof | undefined;
    for (const attempt of attempts) {
      const proof = attempt();
      if (proof && proof.gap > 0 && proof.confidence > (best?.confidence ?? 0)) best = proof;
      if (best && (!surest || best.confidence > 0.98)) break;
    }
    return best;
  }

  /** At most one OVERLAP at each end. It is tried only in timeline order, so it yields to dates and stated order. */
  private throughOverlap(a: number, b: number, pivot: Pivot): Proof | undefined {
    const [nearA, nearB] = [a, b].map((end): [number, number][] => [[end, -1], ...(this.overlaps.get(end) ?? [])]);
    if (nearA.some(([other]) => other === b)) return undefined;
    const proofs = nearA.flatMap(([x, first]) =>
      nearB.flatMap(([y, second]) => {
        const steps = [first, second].filter((claim) => claim >= 0);
        const proof = steps.length && x < y ? this.strictly(x, y, pivot, false) : undefined;
        if (!proof) return [];
        // The proof's own confidence only caps the result, so that every search agrees on whether there is one.
        const confidence = steps.reduce((left, claim) => left * this.view.claims[claim].confidence * OVERLAP_DECAY, 1);
        return confidence >= SURE.enough
          ? [{ gap: 0, confidence: confidence * proof.confidence, claims: () => [...steps, ...proof.claims()] }]
          : [];
      }),
    );
    return maxBy(proofs, ({ confidence }) => confidence);
  }

  private date(moment: number): Dating {
    const [least, most] = this.days.range(moment);
    const [minute, lastMinute] = this.minutes.range(moment);
    const stated = this.view.occurrences[moment]?.stated;
    const period = dayRange(stated);
    const clock =
      minute === lastMinute && Math.floor(minute / 1440) === least
        ? new Date(minute * 60_000).toISOString().slice(10, 16)
        : "";
    const value =
      least === most && isoDay(least)
        ? isoDay(least) + clock
        : period && period[0] <= least && most <= period[1]
          ? stated
          : undefined;
    const confidence = Math.min(
      this.days.support(moment, "least").confidence,
      this.days.support(moment, "most").confidence,
    );
    return {
      value,
      earliest: isoDay(least),
      latest: isoDay(most),
      confidence: least > -Infinity || most < Infinity ? confidence : undefined,
    };
  }
}
