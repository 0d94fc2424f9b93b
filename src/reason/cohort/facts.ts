import type { Chart, Scale } from "../chart";
import type { Range } from "../claim";

/** As much of an occurrence as the store's concept index holds. */
export interface Fact {
  index: number;
  days: Range;
  /** Of its bounds. */
  confidence: number;
  happened: boolean;
}

export interface Bound {
  gap: number;
  confidence: number;
}

/** What is known of how two facts lie. A weaker source may know less, but never anything else. */
export interface Knowledge {
  /** How sure it is that `a` began first; 0 if that is not known. */
  precedes: (a: Fact, b: Fact) => number;
  leastGap(from: Fact, to: Fact, scale: Scale): Bound;
}

/** Days d apart are more than d - 1 whole days apart. */
const inMinutes = ({ gap, confidence }: Bound): Bound => ({ gap: (gap - 1) * 1440 + 1, confidence });

/** Dates alone decide most patients, without their charts being loaded. */
export const BY_DATES: Knowledge = {
  precedes: (a, b) => (a.days[1] < b.days[0] ? Math.min(a.confidence, b.confidence) : 0),
  leastGap(from, to, scale) {
    const days = { gap: to.days[0] - from.days[1], confidence: Math.min(from.confidence, to.confidence) };
    return scale === "days" ? days : inMinutes(days);
  },
};

export function byChart(chart: Chart): Knowledge {
  const least = (from: Fact, to: Fact, scale: Scale): Bound =>
    chart.leastGap(from.index, to.index, scale) ?? { gap: -Infinity, confidence: 1 };
  return {
    precedes: (a, b) => chart.precedes(a.index, b.index, "to", true)?.confidence ?? 0,
    leastGap(from, to, scale) {
      const days = least(from, to, "days");
      if (scale === "days") return days;
      const [coarse, fine] = [inMinutes(days), least(from, to, "minutes")];
      return fine.gap >= coarse.gap ? fine : coarse;
    },
  };
}

/** The occurrences under one key that a cohort can count: those that happened, and those still suspected. */
export function factsOf(chart: Chart, key: string): Fact[] {
  return chart
    .named(key)
    .filter(({ happened, suspected }) => happened || suspected)
    .map(({ index, happened }) => ({
      index,
      days: chart.days.range(index),
      confidence: chart.dating(index).confidence ?? 1,
      happened,
    }));
}
