import { surelyBefore, type Choice } from "../choice";
import { BY_DATES, type Fact } from "../facts";
import type { Finding, Rule, Trial } from "../rule";

/** An outcome that was suspected before the exposure may have been the first. */
const suspectedBefore = (outcomes: Fact[], index: Choice): Fact[] =>
  outcomes.filter((fact) => !fact.happened && surelyBefore(BY_DATES, { facts: [fact], last: false }, index));

export const exposureFirst: Rule = ({ outcomeOccurrence = "FIRST" }) => {
  const check = ({ patient, knowledge, index, outcome }: Trial): Finding => {
    if (!index || !outcome) return {};
    const before = surelyBefore(knowledge, index, outcome);
    if (!before) {
      const after = surelyBefore(knowledge, outcome, index);
      return after ? { reason: "OUTCOME_FIRST", confidence: after } : { reason: "ORDER_UNKNOWN" };
    }
    if (outcomeOccurrence !== "FIRST" || patient.outcomes.length === 1) return { confidence: before };
    const suspected = suspectedBefore(patient.outcomes, index);
    return suspected.length ? { reason: "OUTCOME_ONLY_POSSIBLE", facts: suspected } : { confidence: before };
  };
  return [{ name: "Exposure began first", check }];
};
