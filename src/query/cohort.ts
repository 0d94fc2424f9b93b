import { LRUCache } from "lru-cache";
import { hash } from "node:crypto";
import { firstIndex, obtain } from "../note/collections";
import { parseDefinition, type Definition } from "../reason/cohort/definition";
import type { Fact } from "../reason/cohort/facts";
import type { Reason, Verdict } from "../reason/cohort/rule";
import { pageOfPatients } from "./catalogue";
import type { Charts } from "./charts";
import { chainOf, distinct, quote, type Evidence } from "./evidence";
import { answerFor, type Answer } from "./occurrence";
import { pageSize, toPage, type Paged, type PageRequest } from "./paging";
import type { TermMatch } from "./terms";
import { Verdicts } from "./verdicts";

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
  details: () => Promise<MemberDetails>;
}

export interface AttritionRow {
  step: string;
  excluded: number;
  undetermined: number;
  remaining: number;
}

/** A definition, judged against every patient. */
export class Cohort {
  private readonly verdicts: Verdicts;

  private constructor(
    readonly definition: Definition,
    private readonly charts: Charts,
  ) {
    this.verdicts = new Verdicts(definition, charts);
  }

  /** A recent result is used again while the store is unchanged, so that paging through it does not judge anew. */
  static async run(definition: unknown, charts: Charts): Promise<Cohort> {
    const cohort = new Cohort(parseDefinition(definition), charts);
    for (const match of cohort.terms) await match.insist();
    await charts.watcher.catchUp();
    if (!cohort.verdicts.needsIndex) return cohort.verdicts.decide().then(() => cohort);
    const { index } = charts;
    const overtaken = await charts.views.refresh();
    const key = `${charts.watcher.revision} ${cohort.definitionHash}`;
    const results = obtain(
      recent,
      charts,
      () => new LRUCache<string, Cohort>({ max: RESULTS_KEPT, ttl: KEPT_MS, ttlAutopurge: true }),
    );
    const known = results.get(key);
    if (known) return known;
    if (charts.index === index) await cohort.verdicts.decide(overtaken);
    // A patient who has just lost a note is in no list until their view is rebuilt.
    if (charts.index !== index) return Cohort.run(definition, charts);
    results.set(key, cohort);
    return cohort;
  }

  private get definitionHash(): string {
    return hash("sha256", JSON.stringify(this.definition)).slice(0, 16);
  }

  get terms(): TermMatch[] {
    return this.verdicts.candidates.matches;
  }

  get total(): number {
    return this.verdicts.total;
  }

  /** Named in the definition, but not in the store. */
  get unknownPatientIds(): string[] {
    return this.verdicts.unknownPatientIds;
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
    return this.verdicts.count(verdict);
  }

  async attrition(): Promise<AttritionRow[]> {
    const { verdicts } = this;
    const rows = verdicts.judge.steps.map(({ name }) => ({ step: name, excluded: 0, undetermined: 0, remaining: 0 }));
    rows[0].excluded = this.total;
    await verdicts.eachOutcome(({ verdict, step }) => {
      rows[0].excluded--;
      if (verdict !== "INCLUDED") rows[step][verdict === "EXCLUDED" ? "excluded" : "undetermined"]++;
    });
    rows.reduce((left, row) => (row.remaining = left - row.excluded - row.undetermined), this.total);
    return [{ step: "All patients", excluded: 0, undetermined: 0, remaining: this.total }, ...rows];
  }

  async members(verdict: Verdict, request: PageRequest): Promise<Paged<Member> & { totalCount: number }> {
    let page: Paged<string>;
    if (verdict === "EXCLUDED" && !this.definition.patientIds) {
      page = await pageOfPatients(this.charts, request, (id) => this.verdicts.of(id).verdict === verdict);
    } else {
      const [ids, size] = [this.verdicts.listed(verdict), pageSize(request)];
      const start = firstIndex(ids, (id) => id > (request.after ?? ""));
      page = toPage(ids.slice(start, start + size + 1), size, (id) => id);
    }
    return { ...page, nodes: page.nodes.map((id) => this.member(id)), totalCount: this.count(verdict) };
  }

  private member(patientId: string): Member {
    const { verdict, reason, step } = this.verdicts.of(patientId);
    let details: Promise<MemberDetails> | undefined;
    return {
      patientId,
      verdict,
      reason,
      step: this.verdicts.judge.steps[step]?.name,
      details: () => (details ??= this.details(patientId)),
    };
  }

  private async details(patientId: string): Promise<MemberDetails> {
    const chart = this.verdicts.mayBeExposed(patientId) && (await this.charts.get(patientId));
    if (!chart) return { evidence: [] };
    const { view } = chart;
    const { exposure, outcome, others, confidence } = this.verdicts.fromChart(patientId, chart);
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
