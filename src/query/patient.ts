import { unique } from "../note/collections";
import { badInput, ChartlineError } from "../note/errors";
import type { Chart, Ordering } from "../reason/chart";
import type { Occurrence } from "../reason/view";
import type { Charts } from "./charts";
import { chainOf, distinct, explain, quote, type ChainStep, type Evidence } from "./evidence";
import { filtered, type Filter } from "./filter";
import { answerFor, type Answer } from "./occurrence";
import { pageOf, type Maybe, type Paged, type PageRequest } from "./paging";
import { TermMatch } from "./terms";

/** A term, which stands for its first real occurrence, or one occurrence by its id. */
export interface Reference {
  term?: Maybe<string>;
  occurrence?: Maybe<string>;
}

export interface Listing extends PageRequest {
  filter?: Maybe<Filter>;
}

export type Relative = Reference & Listing & { withinDays?: Maybe<number> };

/** What a reference found in this chart. */
export interface Match {
  term?: TermMatch;
  concepts: string[];
  occurrences: Occurrence[];
}

export interface Answers extends Paged<Answer> {
  totalCount: number;
  matches: Match[];
}

export interface OrderAnswer extends Pick<Ordering, "relation"> {
  confidence?: number;
  minDays?: number;
  maxDays?: number;
  matches: Match[];
  chain(): ChainStep[];
  evidence(): Evidence[];
}

/** The questions that can be asked of one patient. */
export class Patient {
  private constructor(
    readonly id: string,
    private readonly chart: Chart,
    private readonly charts: Charts,
  ) {}

  static async find(id: string, charts: Charts): Promise<Patient | undefined> {
    const chart = await charts.get(id);
    return chart && new Patient(id, chart, charts);
  }

  get noteCount(): number {
    return this.chart.view.notes.length;
  }

  timeline(request: Listing & Pick<Reference, "term"> = {}): Answers {
    if (request.term == null) return this.list(this.pool(request), request, []);
    const match = this.match(request);
    return this.list(this.chart.named(match.term!.key), { ...request, filter: request.filter ?? {} }, [match]);
  }

  firstOccurrence(term: string): Answer | undefined {
    const [first] = this.match({ term }).occurrences;
    return first && answerFor(this.chart, first);
  }

  occurrence(id: string): Answer | undefined {
    const found = this.chart.view.occurrences.find((each) => each.id === id);
    return found && answerFor(this.chart, found);
  }

  before(request: Relative): Answers {
    return this.relative(
      request,
      (each, match) => this.isBefore(each, match) && this.isWithin(each, match, request, "to"),
    );
  }

  after(request: Relative): Answers {
    return this.relative(
      request,
      (each, match) => this.isAfter(each, match) && this.isWithin(each, match, request, "from"),
    );
  }

  /** What cannot be placed either side. */
  unordered(request: Reference & Listing): Answers {
    return this.relative(
      request,
      (each, match) => !match.occurrences.includes(each) && !this.isBefore(each, match) && !this.isAfter(each, match),
    );
  }

  /** What began after it did, and no later than the last day on which it is known to have been going on. */
  during(request: Reference & Listing): Answers {
    const byEnd = ({ index }: Occurrence, { end }: Occurrence): boolean =>
      end !== undefined && (this.chart.leastGap(index, end, "days", "to")?.gap ?? -1) >= 0;
    return this.relative(request, (each, match) => this.isAfter(each, match) && byEnd(each, match.occurrences[0]));
  }

  between(from: Reference, to: Reference, request: Listing = {}): Answers {
    const [start, end] = [this.match(from), this.match(to)];
    const found =
      start.occurrences.length && end.occurrences.length
        ? this.pool(request).filter((each) => this.isAfter(each, start) && this.isBefore(each, end))
        : [];
    return this.list(found, request, [start, end]);
  }

  order(a: Reference, b: Reference): OrderAnswer {
    const { chart } = this;
    const matches = [this.match(a), this.match(b)];
    const [first, second] = matches.map(({ occurrences }) => occurrences);
    const { relation, proof } = chart.order(first, second);
    const least = (from: Occurrence[], to: Occurrence[]): number =>
      from.length && to.length
        ? Math.min(
            ...chart.contenders(to).map(({ index }) => chart.leastGap(from[0].index, index, "days")?.gap ?? -Infinity),
          )
        : -Infinity;
    const [minDays, maxDays] = [least(first, second), 0 - least(second, first)].map((days) =>
      Number.isFinite(days) ? days : undefined,
    );
    const chain = (): ChainStep[] => chainOf(chart.view, proof?.claims() ?? []);
    const firsts = (): Evidence[] =>
      [first, second].flatMap(([occurrence]) => (occurrence ? quote(chart.view, occurrence.cites[0]) : []));
    return {
      relation,
      confidence: proof?.confidence,
      minDays,
      maxDays,
      matches,
      chain,
      evidence: () => distinct([...chain().flatMap(({ evidence }) => evidence), ...firsts()]),
    };
  }

  /** What the notes said, but the chart could not accept beside surer claims. */
  contradictions(): ChainStep[] {
    return this.chart.view.rejected.map((grounds) => explain(this.chart.view, grounds));
  }

  private match({ term, occurrence: id }: Reference): Match {
    if ((term == null) === (id == null)) throw badInput("Give either a term or an occurrence.");
    const termMatch = term == null ? undefined : new TermMatch(term, this.charts);
    const occurrences = termMatch
      ? this.chart.named(termMatch.key).filter(({ happened }) => happened)
      : this.chart.view.occurrences.filter((each) => each.id === id);
    if (!termMatch && !occurrences.length)
      throw new ChartlineError("NOT_FOUND", `This patient has no occurrence "${id}".`);
    return { term: termMatch, concepts: unique(occurrences.map(({ concept }) => concept)), occurrences };
  }

  private isBefore({ index }: Occurrence, { occurrences }: Match): boolean {
    return (
      index < occurrences[0].index && this.chart.precedesAll(index, this.chart.contenders(occurrences)) !== undefined
    );
  }

  private isAfter({ index }: Occurrence, { occurrences }: Match): boolean {
    return this.chart.precedes(occurrences[0].index, index, "from") !== undefined;
  }

  /** Known to be no farther than so many days from the reference, which is at the `side` end of the gap. */
  private isWithin(
    { index }: Occurrence,
    { occurrences }: Match,
    { withinDays }: Relative,
    side: "from" | "to",
  ): boolean {
    if (withinDays == null) return true;
    if (withinDays < 0) throw badInput("withinDays cannot be negative.");
    const near = (proof: { gap: number } | undefined): boolean => proof !== undefined && -proof.gap <= withinDays;
    if (side === "to") return near(this.chart.leastGap(occurrences[0].index, index, "days", "from"));
    return this.chart
      .contenders(occurrences)
      .every((each) => near(this.chart.leastGap(index, each.index, "days", "to")));
  }

  private pool({ filter }: Listing): readonly Occurrence[] {
    return filter ? this.chart.view.occurrences : this.chart.happened;
  }

  private relative(request: Reference & Listing, test: (occurrence: Occurrence, match: Match) => boolean): Answers {
    const match = this.match(request);
    return this.list(match.occurrences.length ? this.pool(request).filter((each) => test(each, match)) : [], request, [
      match,
    ]);
  }

  private list(occurrences: readonly Occurrence[], request: Listing, matches: Match[]): Answers {
    const page = pageOf(request.filter ? filtered(this.chart, occurrences, request.filter) : occurrences, request);
    return { ...page, nodes: page.nodes.map((occurrence) => answerFor(this.chart, occurrence)), matches };
  }
}
