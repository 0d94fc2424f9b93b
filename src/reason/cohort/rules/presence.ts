import type { Fact } from "../facts";
import { real, type Finding, type Reason, type Rule } from "../rule";

function count(facts: Fact[], needed: number, [none, tooFew, onlyPossible]: Reason[]): Finding {
  if (real(facts).length >= needed) return {};
  return { reason: facts.length >= needed ? onlyPossible : facts.length ? tooFew : none, facts };
}

export const hasExposure: Rule = ({ minExposures = 1 }) => [
  {
    name: "Exposed",
    check: ({ patient }) =>
      count(patient.exposures, minExposures, ["NOT_EXPOSED", "TOO_FEW_EXPOSURES", "EXPOSURE_ONLY_POSSIBLE"]),
  },
];

export const hasOutcome: Rule = ({ minOutcomes = 1 }) => [
  {
    name: "Has the outcome",
    check: ({ patient }) =>
      count(patient.outcomes, minOutcomes, ["NO_OUTCOME", "TOO_FEW_OUTCOMES", "OUTCOME_ONLY_POSSIBLE"]),
  },
];
