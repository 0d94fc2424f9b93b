import { surelyBefore } from "../choice";
import type { Finding, Rule, Trial } from "../rule";

function check({ knowledge, index, outcome }: Trial): Finding {
  if (!index || !outcome) return {};
  const before = surelyBefore(knowledge, index, outcome);
  if (before) return { confidence: before };
  const after = surelyBefore(knowledge, outcome, index);
  return after ? { reason: "OUTCOME_FIRST", confidence: after } : { reason: "ORDER_UNKNOWN" };
}

export const exposureFirst: Rule = () => [{ name: "Exposure began first", check }];
