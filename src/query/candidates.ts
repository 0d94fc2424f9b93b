import { dayRange, type DayRange } from "../note/calendar";
import { groupBy, obtain } from "../note/collections";
import type { Chart } from "../reason/chart";
import type { Definition } from "../reason/cohort/definition";
import { factsOf, type Fact } from "../reason/cohort/facts";
import type { Candidate } from "../reason/cohort/rule";
import type { Charts } from "./charts";
import { TermMatch } from "./terms";

/** Any of `keys`, and none of `except`. Each is a place in the list of the definition's terms. */
interface KeySet {
  keys: number[];
  except: number[];
}

type FactsUnder = (term: number) => Fact[];

const factsIn = (sets: KeySet[], factsUnder: FactsUnder): Fact[] =>
  sets.length === 1 && sets[0].keys.length === 1 && !sets[0].except.length
    ? factsUnder(sets[0].keys[0])
    : combined(sets, factsUnder);

function combined(sets: KeySet[], factsUnder: FactsUnder): Fact[] {
  const facts = sets.flatMap(({ keys, except }) => {
    const barred = new Set(except.flatMap(factsUnder).map(({ index }) => index));
    return keys.flatMap(factsUnder).filter(({ index }) => !barred.has(index));
  });
  return [...new Map(facts.map((fact) => [fact.index, fact])).values()].sort((a, b) => a.index - b.index);
}

/** Gathers a patient's facts for a definition. */
export class Candidates {
  readonly matches: TermMatch[] = [];
  readonly exposure: KeySet[];
  readonly outcome: KeySet[];
  private readonly criteria: KeySet[][];
  private readonly periods: Map<string, { start: string; end: string }[]> | undefined;

  constructor({ exposure, outcome, criteria = [], conceptSets = [], observationPeriods }: Definition, charts: Charts) {
    const places = new Map<string, number>();
    const keysOf = (terms: string[] = []): number[] =>
      terms.map((term) => obtain(places, term, () => this.matches.push(new TermMatch(term, charts)) - 1));
    const expand = (term: string): KeySet => {
      const set = conceptSets.find(({ name }) => name.toLowerCase() === term.toLowerCase());
      return { keys: keysOf(set?.terms ?? [term]), except: keysOf(set?.except) };
    };
    [this.exposure, this.outcome] = [exposure.map(expand), outcome.map(expand)];
    this.criteria = criteria.map(({ terms }) => terms.map(expand));
    this.periods = observationPeriods && groupBy(observationPeriods, ({ patientId }) => patientId);
  }

  fromChart(patientId: string, chart: Chart): Candidate {
    return this.gather(
      patientId,
      (term) => factsOf(chart, this.matches[term].key),
      () => chart.view.observed,
    );
  }

  /** The span of the notes stands in where the definition supplies no observation period. It is asked for last. */
  gather(patientId: string, factsUnder: FactsUnder, spanOfNotes: () => DayRange | undefined): Candidate {
    return {
      exposures: factsIn(this.exposure, factsUnder),
      outcomes: factsIn(this.outcome, factsUnder),
      criteria: this.criteria.map((sets) => factsIn(sets, factsUnder)),
      observed: this.observed(patientId, spanOfNotes()),
    };
  }

  private observed(patientId: string, span: DayRange | undefined): DayRange[] {
    const periods = this.periods?.get(patientId);
    return periods?.map(({ start, end }): DayRange => [dayRange(start)![0], dayRange(end)![1]]) ?? (span ? [span] : []);
  }
}
