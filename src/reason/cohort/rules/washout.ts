import type { Finding, Rule, Trial } from "../rule";

/** The patient must have been under observation for so long before the index event, or an earlier one could be missed. */
export const washout: Rule = ({ washoutDays, observationPeriods }) => {
  if (!washoutDays && !observationPeriods) return [];
  const check = ({ patient, index }: Trial): Finding => {
    const covers = ([start, end]: number[]): boolean =>
      index?.facts.every(({ days }) => days[0] - start >= (washoutDays ?? 0) && days[1] <= end) ?? true;
    return !index || patient.observed.some(covers) ? {} : { reason: "WASHOUT_NOT_OBSERVED" };
  };
  return [{ name: `Observed for ${washoutDays ?? 0} days before exposure`, check }];
};
