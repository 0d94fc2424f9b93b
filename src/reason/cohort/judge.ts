import { choices, type Choice } from "./choice";
import type { Definition } from "./definition";
import type { Fact, Knowledge } from "./facts";
import { real, REASONS, type Candidate, type Reason, type Rule, type Step, type Trial, type Verdict } from "./rule";
import { criteria } from "./rules/criteria";
import { withinLimits } from "./rules/gap";
import { exposureFirst } from "./rules/order";
import { hasExposure, hasOutcome } from "./rules/presence";
import { washout } from "./rules/washout";

/** In the order of the attrition table. */
const RULES: Rule[] = [hasExposure, washout, criteria, hasOutcome, exposureFirst, withinLimits];

export interface Judgement {
  verdict: Verdict;
  reason: Reason;
  /** The step at which the patient left the cohort; past the last if they did not. */
  step: number;
  confidence?: number;
  exposure?: Fact;
  outcome?: Fact;
  /** Whatever else the verdict rests on. */
  others: Fact[];
}

const PREFERENCE: Record<Verdict, number> = { EXCLUDED: 0, UNDETERMINED: 1, INCLUDED: 2 };

const orNone = (found: Choice[]): (Choice | undefined)[] => (found.length ? found : [undefined]);

const judgement = (
  { index, outcome }: Trial,
  others: Fact[],
  reason: Reason,
  step: number,
  confidence?: number,
): Judgement => ({
  verdict: REASONS[reason],
  reason,
  step,
  confidence,
  exposure: index?.facts[0],
  outcome: outcome?.facts[0],
  others,
});

export class Judge {
  readonly steps: Step[];

  constructor(private readonly definition: Definition) {
    this.steps = RULES.flatMap((rule) => rule(definition));
  }

  /** With ANY, one pairing that qualifies is enough, and otherwise the one that came nearest speaks for the patient. */
  judge(patient: Candidate, knowledge: Knowledge): Judgement {
    const outcomes = orNone(choices(real(patient.outcomes), this.definition.outcomeOccurrence));
    let best: Judgement | undefined;
    for (const index of orNone(choices(real(patient.exposures), this.definition.exposureOccurrence))) {
      for (const outcome of outcomes.length < 2 ? outcomes : this.nearby(index, outcomes)) {
        const next = this.try({ patient, knowledge, index, outcome });
        if (next.verdict === "INCLUDED") return next;
        if (!best || (PREFERENCE[next.verdict] - PREFERENCE[best.verdict] || next.step - best.step) > 0) best = next;
      }
    }
    return best!;
  }

  /** Of many outcomes, those whose dates allow the gap, and the nearest on each side to say why the others fail. */
  private nearby(index: Choice | undefined, outcomes: (Choice | undefined)[]): (Choice | undefined)[] {
    if (!index) return outcomes.slice(0, 1);
    const { minDays = 0, maxDays = Infinity, minHours = 0, maxHours = Infinity } = this.definition;
    const least = Math.min(...index.facts.map(({ days }) => days[0])) + Math.max(minDays, minHours / 24 - 1);
    const most = Math.max(...index.facts.map(({ days }) => days[1])) + Math.min(maxDays, maxHours / 24 + 1);
    const side = (outcome: Choice | undefined): number =>
      outcome!.facts[0].days[1] < least ? -1 : Number(outcome!.facts[0].days[0] > most);
    return [
      ...outcomes.filter((each) => !side(each)),
      outcomes.findLast((each) => side(each) < 0),
      outcomes.find((each) => side(each) > 0),
    ].filter(Boolean);
  }

  /** A step that surely fails excludes the patient, even after one that could not be told. */
  private try(trial: Trial): Judgement {
    const others: Fact[] = [];
    let doubt: Judgement | undefined;
    let least = 1;
    for (let step = 0; step < this.steps.length; step++) {
      const { reason: found, confidence, facts } = this.steps[step].check(trial);
      const reason = (confidence ?? 1) < (this.definition.minConfidence ?? 0) ? "LOW_CONFIDENCE" : found;
      if (facts) for (const fact of facts) others.push(fact);
      if (reason && REASONS[reason] === "EXCLUDED") return judgement(trial, others, reason, step, confidence);
      if (reason) doubt ??= judgement(trial, others, reason, step, confidence);
      least = Math.min(least, confidence ?? 1);
    }
    return doubt ?? judgement(trial, others, "MEETS_DEFINITION", this.steps.length, least);
  }
}
