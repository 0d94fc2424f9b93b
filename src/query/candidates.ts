import { dayRange, type DayRange } from "../note/calendar";
import { groupBy, obtain, unique } from "../note/collections";
import type { Chart } from "../reason/chart";
import type { Definition } from "../reason/cohort/definition";
import { factsOf, type Fact } from "../reason/cohort/facts";
import type { Candidate } from "../reason/cohort/rule";
import type { Charts } from "./charts";
import { pacer } from "./pace";
import { readPosting } from "./postings";
import { TermMatch } from "./terms";

/** Any of `keys`, and none of `except`. */
interface KeySet {
  keys: string[];
  except: string[];
}

/** Gathers each patient's facts for a definition, from the concept index or from their chart. */
export class Candidates {
  readonly matches: TermMatch[];
  /** For the exposure, the outcome, and then each criterion. */
  private readonly parts: KeySet[][];
  private readonly periods: Map<string, { start: string; end: string }[]> | undefined;

  constructor(
    { exposure, outcome, criteria = [], conceptSets = [], observationPeriods }: Definition,
    private readonly charts: Charts,
  ) {
    const matches = new Map<string, TermMatch>();
    const keysOf = (terms: string[] = []): string[] =>
      terms.map((term) => obtain(matches, term, () => new TermMatch(term, charts)).key);
    const expand = (term: string): KeySet => {
      const set = conceptSets.find(({ name }) => name.toLowerCase() === term.toLowerCase());
      return { keys: keysOf(set?.terms ?? [term]), except: keysOf(set?.except) };
    };
    this.parts = [exposure, outcome, ...criteria.map(({ terms }) => terms)].map((terms) => terms.map(expand));
    this.matches = [...matches.values()];
    this.periods = observationPeriods && groupBy(observationPeriods, ({ patientId }) => patientId);
  }

  fromChart(patientId: string, chart: Chart): Candidate {
    return this.gather(patientId, (key) => factsOf(chart, key), chart.view.observed);
  }

  /** Everyone whose chart mentions the exposure, each with a way to get their facts. */
  async fromIndex(): Promise<{ patientIds: string[]; candidate: (patientId: string) => Candidate }> {
    const pace = pacer();
    const postings = new Map<string, Map<string, string>>();
    const read = async (key: string): Promise<void> => {
      const entries = obtain(postings, key, () => new Map());
      for await (const page of this.charts.store.postings(key)) {
        for (const [patientId, facts] of page) entries.set(patientId, facts);
        await pace();
      }
    };
    await Promise.all(unique(this.matches.map(({ key }) => key)).map(read));
    const exposed = this.parts[0].flatMap(({ keys }) => keys).map((key) => [...postings.get(key)!.keys()]);
    const candidate = (patientId: string): Candidate => {
      let observed: DayRange | undefined;
      const factsUnder = (key: string): Fact[] => {
        const entry = postings.get(key)!.get(patientId);
        const posting = entry ? readPosting(entry) : undefined;
        observed ??= posting?.observed;
        return posting?.facts ?? [];
      };
      const found = this.gather(patientId, factsUnder, undefined);
      return observed && !found.observed.length ? { ...found, observed: [observed] } : found;
    };
    return { patientIds: exposed.length === 1 ? exposed[0] : unique(exposed.flat()), candidate };
  }

  private gather(patientId: string, factsUnder: (key: string) => Fact[], span: DayRange | undefined): Candidate {
    const [exposures, outcomes, ...criteria] = this.parts.map((sets) => {
      if (sets.length === 1 && sets[0].keys.length === 1 && !sets[0].except.length) return factsUnder(sets[0].keys[0]);
      const facts = sets.flatMap(({ keys, except }) => {
        const barred = new Set(except.flatMap(factsUnder).map(({ index }) => index));
        return keys.flatMap(factsUnder).filter(({ index }) => !barred.has(index));
      });
      return [...new Map(facts.map((fact) => [fact.index, fact])).values()].sort((a, b) => a.index - b.index);
    });
    const supplied = this.periods
      ?.get(patientId)
      ?.map(({ start, end }): DayRange => [dayRange(start)![0], dayRange(end)![1]]);
    return { exposures, outcomes, criteria, observed: supplied ?? (span ? [span] : []) };
  }
}
