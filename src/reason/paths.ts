import { LRUCache } from "lru-cache";
import { groupBy, obtain } from "../note/collections";
import type { PatientView, StoredEdge, StoredNetwork } from "./view";

/** A known least gap between two moments, how sure it is, and the claims behind it. */
export interface Proof {
  gap: number;
  confidence: number;
  claims: () => number[];
}

interface Step {
  gap: number;
  confidence: number;
  claim: number;
  previous?: Step;
}

/** Which end to search from. One search serves every question that shares that end. */
export type Pivot = "from" | "to";

/** Answers how far apart two moments of a stored network must be, by their dates or by a path between them. */
export class Paths {
  private edgesAt: Record<Pivot, Map<number, StoredEdge[]>> | undefined;
  private readonly searches = new LRUCache<string, Map<number, Step>>({ max: 32 });

  /** With a `cap`, only edges that lead forward count, and the surest path wins over the longest. */
  constructor(
    private readonly view: PatientView,
    private readonly network: StoredNetwork,
    private readonly cap = Infinity,
  ) {}

  range(moment: number): [least: number, most: number] {
    const [least, most] = this.network.moments[moment];
    return [least ?? -Infinity, most ?? Infinity];
  }

  /** The claims behind one bound of a moment. */
  support(moment: number, side: "least" | "most"): Omit<Proof, "gap"> {
    const { supports } = this.view;
    const first = this.network.moments[moment][side === "least" ? 2 : 3];
    const claims = (): number[] => {
      const found: number[] = [];
      for (let at = first; at >= 0; at = supports[at][1]) found.push(supports[at][0]);
      return found;
    };
    return { confidence: supports[first]?.[2] ?? 1, claims };
  }

  byDates(from: number, to: number): Proof | undefined {
    const [most, least] = [this.network.moments[from][1], this.network.moments[to][0]];
    if (most === null || least === null) return undefined;
    const [early, late] = [this.support(from, "most"), this.support(to, "least")];
    return {
      gap: least - most,
      confidence: Math.min(early.confidence, late.confidence),
      claims: () => [...early.claims(), ...late.claims()],
    };
  }

  byPath(from: number, to: number, pivot: Pivot): Proof | undefined {
    const [start, goal] = pivot === "from" ? [from, to] : [to, from];
    const last = obtain(this.searches, `${pivot} ${start}`, () => this.search(start, pivot)).get(goal);
    if (!last) return undefined;
    const claims = (): number[] => {
      const found: number[] = [];
      for (let step: Step = last; step.previous; step = step.previous) found.push(step.claim);
      return pivot === "from" ? found.reverse() : found;
    };
    return { gap: last.gap, confidence: last.confidence, claims };
  }

  /** Longest paths by Bellman-Ford, which ends because the network has no positive cycle. */
  private search(start: number, pivot: Pivot): Map<number, Step> {
    if (!this.edgesAt) {
      const edges = this.network.edges.filter(([, , gap]) => gap >= 0 || this.cap === Infinity);
      this.edgesAt = { from: groupBy(edges, ([from]) => from), to: groupBy(edges, ([, to]) => to) };
    }
    const best = new Map<number, Step>([[start, { gap: 0, confidence: 1, claim: -1 }]]);
    const waiting = new Set([start]);
    for (const moment of waiting) {
      waiting.delete(moment);
      const previous = best.get(moment)!;
      for (const [from, to, length, claim] of this.edgesAt[pivot].get(moment) ?? []) {
        const next = pivot === "from" ? to : from;
        const [gap, confidence] = [
          Math.min(previous.gap + length, this.cap),
          Math.min(previous.confidence, this.view.claims[claim].confidence),
        ];
        const known = best.get(next);
        if (known && (gap - known.gap || confidence - known.confidence) <= 0) continue;
        best.set(next, { gap, confidence, claim, previous });
        waiting.add(next);
      }
    }
    return best;
  }
}
