import { placeGap } from "../choice";
import type { Finding, Rule, Trial } from "../rule";

/** Further events that must, or must not, fall in a window of days around the index event. */
export const criteria: Rule = ({ criteria = [] }) =>
  criteria.map(({ name, exclude = false, fromDay, toDay, minCount = 1 }, number) => {
    const check = ({ patient, knowledge, index }: Trial): Finding => {
      if (!index) return {};
      const placed = patient.criteria[number].map((fact) => ({
        fact,
        ...placeGap(knowledge, index, { facts: [fact], last: false }, "days", fromDay, toDay),
      }));
      const sure = placed.filter(({ fact, within }) => within && fact.happened).slice(0, minCount);
      const maybe = placed.filter(({ within }) => within !== false);
      if (sure.length < minCount && maybe.length >= minCount)
        return { reason: "CRITERION_UNKNOWN", facts: maybe.map(({ fact }) => fact) };
      const met = sure.length === minCount;
      const confidence = (met ? sure : placed).reduce((least, each) => Math.min(least, each.confidence), 1);
      return {
        reason: met === exclude ? "FAILS_CRITERION" : undefined,
        confidence,
        facts: sure.map(({ fact }) => fact),
      };
    };
    return { name, check };
  });
