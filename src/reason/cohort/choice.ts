import type { Scale } from "../chart";
import type { Selection } from "./definition";
import type { Bound, Fact, Knowledge } from "./facts";

/** The first or last of some facts. Which of them that is may itself be unknown. */
export interface Choice {
  facts: Fact[];
  last: boolean;
}

/** One choice for FIRST or LAST, and one for each fact for ANY. */
export function choices(facts: Fact[], selection: Selection = "FIRST"): Choice[] {
  if (!facts.length) return [];
  return facts.length === 1 ? [{ facts, last: selection === "LAST" }] : AMONG_SEVERAL[selection](facts);
}

const AMONG_SEVERAL: Record<Selection, (facts: Fact[]) => Choice[]> = {
  ANY: (facts) => facts.map((fact) => ({ facts: [fact], last: false })),
  FIRST: (facts) => [{ facts: facts.filter(({ days }) => days[0] <= facts[0].days[1]), last: false }],
  LAST(facts) {
    const latestStart = facts.reduce((latest, { days }) => Math.max(latest, days[0]), -Infinity);
    return [{ facts: facts.filter(({ days }) => days[1] >= latestStart).reverse(), last: true }];
  },
};

/** Any measure that grows as `to` gets later and `from` earlier carries over to a first or a last by min and max. */
function across<T>(from: Choice, to: Choice, measure: (a: Fact, b: Fact) => T, size: (value: T) => number): T {
  const extreme = (values: T[], greatest: boolean): T =>
    values.reduce((a, b) => (size(b) !== size(a) && size(b) > size(a) === greatest ? b : a));
  return extreme(
    to.facts.map((b) =>
      extreme(
        from.facts.map((a) => measure(a, b)),
        !from.last,
      ),
    ),
    to.last,
  );
}

export const surelyBefore = ({ precedes }: Knowledge, from: Choice, to: Choice): number =>
  from.facts.length === 1 && to.facts.length === 1
    ? precedes(from.facts[0], to.facts[0])
    : across(from, to, precedes, Number);

export interface Placement {
  /** Undefined when the gap may lie either side of a limit. */
  within: boolean | undefined;
  confidence: number;
}

/** Whether the gap from one choice to another lies within inclusive limits. */
export function placeGap(
  knowledge: Knowledge,
  from: Choice,
  to: Choice,
  scale: Scale,
  least = -Infinity,
  most = Infinity,
): Placement {
  if (least === -Infinity && most === Infinity) return { within: true, confidence: 1 };
  const bound = (a: Choice, b: Choice): Bound =>
    across(
      a,
      b,
      (x, y) => knowledge.leastGap(x, y, scale),
      ({ gap }) => gap,
    );
  const [low, high] = [bound(from, to), bound(to, from)];
  if (low.gap > most) return { within: false, confidence: low.confidence };
  if (-high.gap < least) return { within: false, confidence: high.confidence };
  const confidence = Math.min(least === -Infinity ? 1 : low.confidence, most === Infinity ? 1 : high.confidence);
  return { within: (low.gap >= least && -high.gap <= most) || undefined, confidence };
}
