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

/** A posting as the store gave it. Most are only counted, so each is parsed when it is first judged. */
export class Entry {
  private parsed: { observed?: DayRange; facts: Fact[] } | undefined;

  constructor(
    readonly patient: number,
    private readonly stored: string,
  ) {}

  get content(): { observed?: DayRange; facts: Fact[] } {
    if (this.parsed) return this.parsed;
    const [observed, ...stored] = JSON.parse(this.stored) as [DayRange | null, ...StoredFact[]];
    const facts = stored.map(([index, least, most, confidence, happened]): Fact => ({
      index,
      days: [least ?? -Infinity, most ?? Infinity],
      confidence,
      happened: happened === 1,
    }));
    return (this.parsed = { observed: observed ?? undefined, facts });
  }
}
