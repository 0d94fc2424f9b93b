import { LRUCache } from "lru-cache";
import { hash } from "node:crypto";
import { append, firstIndex, obtain, unique } from "../note/collections";
import type { Chart } from "../reason/chart";
import { parseDefinition, type Definition } from "../reason/cohort/definition";
import { BY_DATES, byChart, type Fact } from "../reason/cohort/facts";
import { Judge, type Judgement } from "../reason/cohort/judge";
import type { Reason, Verdict } from "../reason/cohort/rule";
import { Candidates } from "./candidates";
import { allPatientIds, pageOfPatients } from "./catalogue";
import type { Charts } from "./charts";
import { chainOf, distinct, quote, type Evidence } from "./evidence";
import { answerFor, type Answer } from "./occurrence";
import { pacer } from "./pace";
import { pageSize, toPage, type Paged, type PageRequest } from "./paging";
import type { TermMatch } from "./terms";

/** Up to this many named patients are judged from their charts, which is quicker than reading the index. */
const FEW_PATIENTS = 50;
const [RESULTS_KEPT, KEPT_MS] = [4, 300_000];

const recent = new WeakMap<Charts, LRUCache<string, Cohort>>();

export interface MemberDetails {
  exposure?: Answer;
  outcome?: Answer;
  indexDate?: string;
  confidence?: number;
  evidence: Evidence[];
}

export interface Member {
  patientId: string;
  verdict: Verdict;
  reason: Reason;
  /** The row of the attrition table at which they left. */
  step?: string;
  /** Loads the chart. */
  details(): Promise<MemberDetails>;
}

export interface AttritionRow {
  step: string;
  excluded: number;
  undetermined: number;
  remaining: number;
}

type Outcome = Pick<Judgement, "verdict" | "reason" | "step">;
const NOT_EXPOSED: Outcome = { verdict: "EXCLUDED", reason: "NOT_EXPOSED", step: 0 };

/** A definition, judged against every patient. */
export class Cohort {
  /** Named in the definition, but not in the store. */
  readonly unknownPatientIds: string[] = [];
  total = 0;
  private readonly candidates: Candidates;
  private readonly judge: Judge;
  /** Whoever is absent was never exposed. */
  private readonly judged = new Map<string, Outcome>();
  private readonly lists = new Map<Verdict, string[]>();

  private constructor(
    readonly definition: Definition,
    private readonly charts: Charts,
  ) {
    this.candidates = new Candidates(definition, charts);
    this.judge = new Judge(definition);
  }

  /** A recent result is used again while the store is unchanged, so that paging through it does not judge anew. */
  static async run(definition: unknown, charts: Charts): Promise<Cohort> {
    const cohort = new Cohort(parseDefinition(definition), charts);
    for (const match of cohort.terms) await match.insist();
    if (cohort.isOfFew) return cohort.judgeAll();
    await charts.refresh();
    const key = `${await charts.store.indexRevision()} ${cohort.definitionHash}`;
    const results = obtain(
      recent,
      charts,
      () => new LRUCache<string, Cohort>({ max: RESULTS_KEPT, ttl: KEPT_MS, ttlAutopurge: true }),
    );
    if (!results.has(key)) results.set(key, await cohort.judgeAll());
    return results.get(key)!;
  }

  private get isOfFew(): boolean {
    return (this.definition.patientIds?.length ?? Infinity) <= FEW_PATIENTS;
  }

  private get definitionHash(): string {
    return hash("sha256", JSON.stringify(this.definition)).slice(0, 16);
  }

  get terms(): TermMatch[] {
    return this.candidates.matches;
  }

  /** What produced this result. */
  async stamp(): Promise<{ models: string[]; vocabulary: string; definition: string; definitionHash: string }> {
    const [definition, { definitionHash }] = [JSON.stringify(this.definition), this];
    const { store } = this.charts;
    const models: string[] = [];
    for (let model = await store.nextModel(""); model; model = await store.nextModel(model)) models.push(model);
    return { models, vocabulary: this.charts.vocabulary.version, definition, definitionHash };
  }

  count(verdict: Verdict): number {
    return verdict === "EXCLUDED"
      ? this.total - this.count("INCLUDED") - this.count("UNDETERMINED")
      : (this.lists.get(verdict)?.length ?? 0);
  }

  attrition(): AttritionRow[] {
    const rows = this.judge.steps.map(({ name }) => ({ step: name, excluded: 0, undetermined: 0, remaining: 0 }));
    rows[0].excluded = this.total - this.judged.size;
    for (const { verdict, step } of this.judged.values())
      if (verdict !== "INCLUDED") rows[step][verdict === "EXCLUDED" ? "excluded" : "undetermined"]++;
    rows.reduce((left, row) => (row.remaining = left - row.excluded - row.undetermined), this.total);
    return [{ step: "All patients", excluded: 0, undetermined: 0, remaining: this.total }, ...rows];
  }

  async members(verdict: Verdict, request: PageRequest): Promise<Paged<Member> & { totalCount: number }> {
    let page: Paged<string>;
    if (verdict === "EXCLUDED" && !this.definition.patientIds) {
      page = await pageOfPatients(
        this.charts,
        request,
        (id) => (this.judged.get(id) ?? NOT_EXPOSED).verdict === verdict,
      );
    } else {
      const [ids, size] = [this.lists.get(verdict)?.sort() ?? [], pageSize(request)];
      const start = firstIndex(ids, (id) => id > (request.after ?? ""));
      page = toPage(ids.slice(start, start + size + 1), size, (id) => id);
    }
    return { ...page, nodes: page.nodes.map((id) => this.member(id)), totalCount: this.count(verdict) };
  }

  /** Dates alone settle most patients. Only where they cannot is the chart loaded, with its stated order and gaps. */
  private async judgeAll(): Promise<this> {
    const named = this.definition.patientIds && unique(this.definition.patientIds);
    const pace = pacer();
    let open = named ?? [];
    if (!this.isOfFew) {
      const { patientIds, candidate } = await this.candidates.fromIndex();
      open = [];
      for (const patientId of named ? await this.stored(named) : patientIds) {
        const judgement = this.judge.judge(candidate(patientId), BY_DATES);
        if (judgement.verdict === "UNDETERMINED") open.push(patientId);
        else this.record(patientId, judgement);
        const pause = pace();
        if (pause) await pause;
      }
    }
    for await (const [patientId, chart] of this.charts.each(open)) {
      if (chart) this.record(patientId, this.fromChart(patientId, chart));
      else if (named) this.unknownPatientIds.push(patientId);
    }
    this.total = named ? this.judged.size : Math.max((await this.charts.store.count()).patients, this.judged.size);
    return this;
  }

  private async stored(patientIds: string[]): Promise<string[]> {
    const unseen = new Set(patientIds);
    for await (const id of allPatientIds(this.charts)) unseen.delete(id);
    for (const id of unseen) this.unknownPatientIds.push(id);
    return patientIds.filter((id) => !unseen.has(id));
  }

  private record(patientId: string, { verdict, reason, step }: Judgement): void {
    this.judged.set(patientId, { verdict, reason, step });
    append(this.lists, verdict, patientId);
  }

  private fromChart(patientId: string, chart: Chart): Judgement {
    return this.judge.judge(this.candidates.fromChart(patientId, chart), byChart(chart));
  }

  private member(patientId: string): Member {
    const { verdict, reason, step } = this.judged.get(patientId) ?? NOT_EXPOSED;
    let details: Promise<MemberDetails> | undefined;
    return {
      patientId,
      verdict,
      reason,
      step: this.judge.steps[step]?.name,
      details: () => (details ??= this.details(patientId)),
    };
  }

  private async details(patientId: string): Promise<MemberDetails> {
    const chart = this.judged.has(patientId) && (await this.charts.get(patientId));
    if (!chart) return { evidence: [] };
    const { view } = chart;
    const { exposure, outcome, others, confidence } = this.fromChart(patientId, chart);
    const answer = (fact: Fact | undefined): Answer | undefined =>
      fact && answerFor(chart, view.occurrences[fact.index]);
    const facts = [exposure, outcome, ...others].flatMap((fact) => fact ?? []);
    const [early, late] = [exposure?.index ?? 0, outcome?.index ?? 0].sort((a, b) => a - b);
    const claims = [
      ...((exposure && outcome && chart.precedes(early, late, "to", true)?.claims()) ?? []),
      ...facts.flatMap(({ index }) => chart.datingClaims(index)),
    ];
    const evidence = distinct([
      ...facts.map(({ index }) => quote(view, view.occurrences[index].cites[0])),
      ...chainOf(view, claims).flatMap((step) => step.evidence),
    ]);
    return {
      exposure: answer(exposure),
      outcome: answer(outcome),
      indexDate: answer(exposure)?.onset.value,
      confidence,
      evidence,
    };
  }
}
