import { append, obtain, unique } from "../note/collections";
import type { Chart } from "../reason/chart";
import type { Definition } from "../reason/cohort/definition";
import { BY_DATES, byChart } from "../reason/cohort/facts";
import { Judge, type Judgement } from "../reason/cohort/judge";
import type { Verdict } from "../reason/cohort/rule";
import { Candidates } from "./candidates";
import { allPatientIds } from "./catalogue";
import type { Charts } from "./charts";
import { IndexedCandidates } from "./indexed-candidates";
import { eachPaced } from "./pace";

export type Outcome = Pick<Judgement, "verdict" | "reason" | "step">;

/** Up to this many named patients are judged from their charts, which is quicker than reading the index. */
const FEW_PATIENTS = 50;
const DELETED_MEANWHILE: Outcome = { verdict: "EXCLUDED", reason: "NOT_EXPOSED", step: 0 };

/**
 * Each patient's verdict under one definition. Whoever lacks the exposure or the outcome is surely excluded, so the
 * reason is worked out only when it is asked for.
 */
export class Verdicts {
  readonly candidates: Candidates;
  readonly judge: Judge;
  /** Named in the definition, but not in the store. */
  readonly unknownPatientIds: string[] = [];
  total = 0;
  /** Those whom dates alone could not settle, and a few who were named. */
  private readonly byChart = new Map<string, Outcome>();
  private readonly lists = new Map<Verdict, string[]>();
  private readonly sorted = new Map<Verdict, string[]>();
  private readonly named: string[] | undefined;
  private indexed: IndexedCandidates | undefined;

  constructor(
    definition: Definition,
    private readonly charts: Charts,
  ) {
    this.candidates = new Candidates(definition, charts);
    this.judge = new Judge(definition);
    this.named = definition.patientIds && unique(definition.patientIds);
  }

  get needsIndex(): boolean {
    return (this.named?.length ?? Infinity) > FEW_PATIENTS;
  }

  /**
   * Dates alone settle most patients. A chart is loaded, with its stated order and gaps, only where they cannot, or
   * where a write has overtaken the index.
   */
  async decide(overtaken: readonly string[] = []): Promise<void> {
    const open = this.needsIndex ? await this.decideByDates(new Set(overtaken)) : this.named!;
    await this.charts.each(open, (patientId, chart) => {
      if (!chart && this.named) return void this.unknownPatientIds.push(patientId);
      const { verdict, reason, step } = chart ? this.fromChart(patientId, chart) : DELETED_MEANWHILE;
      this.byChart.set(patientId, { verdict, reason, step });
      append(this.lists, verdict, patientId);
    });
    const judged = [...this.lists.values()].reduce((sum, { length }) => sum + length, 0);
    this.total = this.named ? judged : Math.max(await this.charts.patientCount(), judged);
  }

  /** In order of id. The excluded are all here only if the definition names its patients. */
  listed(verdict: Verdict): readonly string[] {
    return obtain(this.sorted, verdict, () => this.lists.get(verdict)?.sort() ?? []);
  }

  count(verdict: Verdict): number {
    return verdict === "EXCLUDED"
      ? this.total - this.count("INCLUDED") - this.count("UNDETERMINED")
      : (this.lists.get(verdict)?.length ?? 0);
  }

  of(patientId: string): Outcome {
    return this.byChart.get(patientId) ?? this.fromDates(this.indexed!.index.numberOf(patientId));
  }

  /** Visits the outcome of everyone but those whose chart is known not to mention the exposure. */
  async eachOutcome(visit: (outcome: Outcome) => void): Promise<void> {
    if (this.named) return eachPaced([...this.lists.values()].flat(), (id) => visit(this.of(id)));
    const { patientIds } = this.indexed!.index;
    await eachPaced(this.byChart.values(), visit);
    await eachPaced(this.indexed!.withExposure(), (patient) => {
      if (!this.byChart.has(patientIds[patient])) visit(this.fromDates(patient));
    });
  }

  mayBeExposed(patientId: string): boolean {
    return (
      this.named !== undefined ||
      this.byChart.has(patientId) ||
      this.indexed!.hasExposure(this.indexed!.index.numberOf(patientId))
    );
  }

  fromChart(patientId: string, chart: Chart): Judgement {
    return this.judge.judge(this.candidates.fromChart(patientId, chart), byChart(chart));
  }

  private fromDates(patient: number): Judgement {
    return this.judge.judge(this.indexed!.get(patient), BY_DATES);
  }

  /** Returns those who are left open. */
  private async decideByDates(overtaken: ReadonlySet<string>): Promise<string[]> {
    const [open, { index }] = [[] as string[], this.charts];
    this.indexed = await IndexedCandidates.read(this.candidates, index);
    const settle = (patient: number, patientId: string): void => {
      const { verdict } = this.fromDates(patient);
      if (verdict === "UNDETERMINED" || (overtaken.size && overtaken.has(patientId))) open.push(patientId);
      else append(this.lists, verdict, patientId);
    };
    if (this.named) await eachPaced(await this.stored(this.named), (id) => settle(index.numberOf(id), id));
    else await eachPaced(this.indexed.withBoth(), (patient) => settle(patient, index.patientIds[patient]));
    return this.named ? open : unique([...open, ...overtaken]);
  }

  private async stored(patientIds: string[]): Promise<string[]> {
    const unseen = new Set(patientIds);
    for await (const id of allPatientIds(this.charts)) unseen.delete(id);
    for (const id of unseen) this.unknownPatientIds.push(id);
    return patientIds.filter((id) => !unseen.has(id));
  }
}
