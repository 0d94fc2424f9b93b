import { obtain } from "../note/collections";
import type { Chart, Dating } from "../reason/chart";
import type { Occurrence } from "../reason/view";
import { chainOf, quote, type ChainStep, type Evidence } from "./evidence";
import { statusOf, type Status } from "./filter";

/** An occurrence as an answer gives it. Evidence is quoted only when it is asked for. */
export interface Answer extends Pick<
  Occurrence,
  "id" | "name" | "concept" | "type" | "polarity" | "modality" | "experiencer"
> {
  status: Status;
  onset: Dating;
  end?: Dating;
  evidence(): Evidence[];
  /** The reasoning behind its onset. */
  chain(): ChainStep[];
}

const answers = new WeakMap<Occurrence, Answer>();

export function answerFor(chart: Chart, occurrence: Occurrence): Answer {
  return obtain(answers, occurrence, () => {
    const { id, name, concept, type, polarity, modality, experiencer, index, end, cites } = occurrence;
    return {
      ...{ id, name, concept, type, polarity, modality, experiencer },
      status: statusOf(occurrence),
      onset: chart.dating(index),
      end: end === undefined ? undefined : chart.dating(end),
      evidence: () => cites.map((cite) => quote(chart.view, cite)),
      chain: () => chainOf(chart.view, chart.datingClaims(index)),
    };
  });
}
