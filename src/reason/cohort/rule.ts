import type { DayRange } from "../../note/calendar";
import type { Choice } from "./choice";
import type { Definition } from "./definition";
import type { Fact, Knowledge } from "./facts";

export const VERDICTS = ["INCLUDED", "EXCLUDED", "UNDETERMINED"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const REASONS = {
  MEETS_DEFINITION: "INCLUDED",
  NOT_EXPOSED: "EXCLUDED",
  TOO_FEW_EXPOSURES: "EXCLUDED",
  FAILS_CRITERION: "EXCLUDED",
  NO_OUTCOME: "EXCLUDED",
  TOO_FEW_OUTCOMES: "EXCLUDED",
  OUTCOME_FIRST: "EXCLUDED",
  OUTSIDE_LIMITS: "EXCLUDED",
  EXPOSURE_ONLY_POSSIBLE: "UNDETERMINED",
  WASHOUT_NOT_OBSERVED: "UNDETERMINED",
  CRITERION_UNKNOWN: "UNDETERMINED",
  OUTCOME_ONLY_POSSIBLE: "UNDETERMINED",
  ORDER_UNKNOWN: "UNDETERMINED",
  GAP_UNKNOWN: "UNDETERMINED",
  LOW_CONFIDENCE: "UNDETERMINED",
} as const satisfies Record<string, Verdict>;
export type Reason = keyof typeof REASONS;

/** One patient's facts for one definition, in timeline order. */
export interface Candidate {
  exposures: Fact[];
  outcomes: Fact[];
  /** For each of the definition's criteria. */
  criteria: Fact[][];
  observed: DayRange[];
}

/** One way of reading a patient against a definition: an index event, and an outcome to go with it. */
export interface Trial {
  patient: Candidate;
  knowledge: Knowledge;
  index?: Choice;
  outcome?: Choice;
}

/** No reason means that the step is passed. */
export interface Finding {
  reason?: Reason;
  confidence?: number;
  facts?: Fact[];
}

/** A row of the attrition table. */
export interface Step {
  name: string;
  check(trial: Trial): Finding;
}

export type Rule = (definition: Definition) => Step[];

const isReal = ({ happened }: Fact): boolean => happened;

export const real = (facts: Fact[]): Fact[] => (facts.every(isReal) ? facts : facts.filter(isReal));
