import type { DayRange } from "../note/calendar";
import type { Chart } from "../reason/chart";
import { factsOf, type Fact } from "../reason/cohort/facts";
import type { Posting } from "../store/store";
import type { PostingList } from "./posting-list";

// A posting is a row of numbers: the span of the notes, which washout needs, and then so many for each fact.
const [SPAN_WIDTH, FACT_WIDTH] = [2, 5];
const NO_SPAN: DayRange = [Infinity, -Infinity];

/** JSON has no infinity, but reads a number that is too large as one. */
const toText = (values: number[]): string => `[${values.join().replaceAll("Infinity", "1e999")}]`;

export const parsePostings = (texts: string[]): number[][] => JSON.parse(`[${texts.join()}]`) as number[][];

/** A chart's entries in the concept index. */
export function postingsOf(chart: Chart): Posting[] {
  return [...chart.keys].map((key) => {
    const facts = factsOf(chart, key).flatMap(({ index, days, confidence, happened }) => [
      index,
      ...days,
      Number(confidence.toFixed(3)),
      Number(happened),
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
    return { key, facts: toText([...(chart.view.observed ?? NO_SPAN), ...facts]), first };
  });
}

export const spanAt = ({ starts, values }: PostingList, place: number): DayRange => [
  values[starts[place]],
  values[starts[place] + 1],
];

const factAt = (values: Float64Array, at: number): Fact => ({
  index: values[at] | 0,
  days: [values[at + 1], values[at + 2]],
  confidence: values[at + 3],
  happened: values[at + 4] === 1,
});

export function factsAt({ starts, values }: PostingList, place: number): Fact[] {
  const first = starts[place] + SPAN_WIDTH;
  if (first === starts[place + 1]) return [];
  // An array that starts empty reserves room for many, and most have one.
  const facts = [factAt(values, first)];
  for (let at = first + FACT_WIDTH; at < starts[place + 1]; at += FACT_WIDTH) facts.push(factAt(values, at));
  return facts;
}
