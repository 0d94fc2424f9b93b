import { placeGap } from "../choice";
import type { Finding, Rule, Trial } from "../rule";

export const withinLimits: Rule = ({ minDays, maxDays, minHours, maxHours }) => {
  if ([minDays, maxDays, minHours, maxHours].every((limit) => limit === undefined)) return [];
  const check = ({ knowledge, index, outcome }: Trial): Finding => {
    if (!index || !outcome) return {};
    // A least gap of zero asks no more than the order does.
    const placements = [
      placeGap(knowledge, index, outcome, "days", minDays || undefined, maxDays),
      placeGap(knowledge, index, outcome, "minutes", minHours ? minHours * 60 : undefined, (maxHours ?? Infinity) * 60),
    ];
    const outside = placements.find(({ within }) => within === false);
    if (outside) return { reason: "OUTSIDE_LIMITS", confidence: outside.confidence };
    return placements.every(({ within }) => within)
      ? { confidence: Math.min(...placements.map(({ confidence }) => confidence)) }
      : { reason: "GAP_UNKNOWN" };
  };
  return [{ name: "Gap within the limits", check }];
};
