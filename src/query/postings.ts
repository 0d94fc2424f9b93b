import type { DayRange } from "../note/calendar";
import type { Chart } from "../reason/chart";
import { factsOf, type Fact } from "../reason/cohort/facts";
import type { Posting } from "../store/store";

type StoredFact = [index: number, least: number | null, most: number | null, confidence: number, happened: 0 | 1];

/** A chart's entries in the concept index. Each also carries the span of the notes, which washout needs. */
export function postingsOf(chart: Chart): Posting[] {
  return [...chart.keys].map((key) => {
    const facts = factsOf(chart, key).map(({ index, days, confidence, happened }): StoredFact => [
      index,
      ...days,
      Number(confidence.toFixed(3)),
      happened ? 1 : 0,
    ]);
    const happened = chart.named(key).filter((occurrence) => occurrence.happened);
    const bounds = happened.map(({ index }) => chart.dating(index));
    const earliest = bounds.every((each) => each.earliest) ? bounds.map((each) => each.earliest).sort()[0] : undefined;
    const first = happened[0] && {
      name: happened[0].name,
      rank: happened[0].index,
      earliest,
      latest: bounds[0].latest,
    };
    return { key, facts: JSON.stringify([chart.view.observed ?? null, ...facts]), first };
  });
}

export function readPosting(facts: string): { observed?: DayRange; facts: Fact[] } {
  const [observed, ...stored] = JSON.parse(facts) as [DayRange | null, ...StoredFact[]];
  return {
    observed: observed ?? undefined,
    facts: stored.map(([index, least, most, confidence, happened]) => ({
      index,
      days: [least ?? -Infinity, most ?? Infinity],
      confidence,
      happened: happened === 1,
    })),
  };
}
