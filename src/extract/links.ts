import type { Manifest } from "../encoder/manifest";
import { inverse, threeWay, type Link } from "../note/note";
import { linkCandidates, orient, type Pair } from "./candidates";
import { directRelations } from "./direct/direct-relations";
import { argmax, LINK_CLASSES, linkClassOf, rounded, softmax } from "./heads";
import type { Model } from "./model";
import type { Reading } from "./read-mentions";
import { scorePairs, type PairScores } from "./score-pairs";

const LEAST_CONFIDENCE = 0.5;
const LEAST_FOR_SAME_PERIOD = 0.6;
/** The direct-relation classifier's agreement takes away some of BTR-CE's doubt. */
const DOUBT_LEFT_BY_SVM = 0.7;
const ONSET_CLASSES = [linkClassOf({ relation: "OVERLAP" }), linkClassOf({ detail: "BEGUN_BY" })];

const ends = ([subject, object]: Pair): Pick<Link, "from" | "to"> => ({
  from: subject.mention.id,
  to: object.mention.id,
});

/** The likeliest class of link, among those with one relation if that is already decided. */
function bestClass(
  chances: readonly number[],
  relation?: Link["relation"],
): Pick<Link, "relation" | "detail" | "confidence"> {
  const best = argmax(
    chances.map((chance, index) => (index && (!relation || LINK_CLASSES[index].relation === relation) ? chance : -1)),
  );
  return { ...LINK_CLASSES[best], confidence: rounded(chances[best]) };
}

/** Whether a link dates an onset matters more than whether it is called "at" or "began", so the two pool their chances. */
function withOnsetPooled(chances: readonly number[], [, object]: Pair): number[] {
  if (object.mention.kind !== "TIME") return [...chances];
  const [at, began] = ONSET_CLASSES.map((index) => chances[index]);
  return chances.with(ONSET_CLASSES[Number(began > at)], at + began);
}

function samePeriod(pair: Pair, { relation }: PairScores, { relations }: Manifest): Link[] {
  const confidence = softmax(relation)[relations.indexOf("OVERLAP")];
  const adjacent = Math.abs(pair[0].index - pair[1].index) === 1;
  const orders = pair.every(
    ({ mention }) => mention.type !== "FREQUENCY" && (mention.kind === "TIME" || mention.experiencer !== "OTHER"),
  );
  if (!adjacent || !orders || !(confidence >= LEAST_FOR_SAME_PERIOD)) return [];
  return [
    { ...ends(pair), relation: "OVERLAP", detail: "SAME_PERIOD", confidence: rounded(confidence), source: "BTR_CE" },
  ];
}

/** Chooses the pairs and labels them. Within a sentence, the direct-relation classifier has the last word. */
export async function findLinks(reading: Reading, model: Model): Promise<Link[]> {
  const pairs = linkCandidates(reading.placed);
  const scores = await scorePairs(reading, pairs, model);
  const chances = scores.map(({ link }) => softmax(link));
  const direct = directRelations(reading, pairs, chances, model.direct);
  return pairs.flatMap((pair, index): Link[] => {
    const pooled = withOnsetPooled(chances[index], pair);
    if (direct[index]) {
      const best = bestClass(pooled, direct[index]);
      return [
        {
          ...ends(pair),
          ...best,
          confidence: rounded(1 - (1 - best.confidence!) * DOUBT_LEFT_BY_SVM),
          source: "DIRECT",
          direct: true,
        },
      ];
    }
    const best = bestClass(pooled);
    return best.confidence! >= LEAST_CONFIDENCE
      ? [{ ...ends(pair), ...best, source: "BTR_CE" }]
      : samePeriod(pair, scores[index], model.manifest);
  });
}

/** The paper's setting: the pairs are given, and each one that has no relation gets one. */
export async function labelLinks(reading: Reading, links: readonly Link[], model: Model): Promise<Link[]> {
  const { relations, relationBias } = model.manifest;
  const placed = new Map(reading.placed.map((each) => [each.mention.id, each]));
  const open = links.filter(({ relation }) => !relation);
  const pairs = open.map(({ from, to }) => orient(placed.get(from)!, placed.get(to)!));
  const scores = await scorePairs(reading, pairs, model);
  const labelled = new Map<Link, Link>();
  for (const [index, link] of open.entries()) {
    const chances = softmax(scores[index].relation.map((logit, label) => logit + relationBias[label]));
    const best = argmax(chances);
    const forward = pairs[index][0].mention.id === link.from;
    const stated = LINK_CLASSES[argmax(scores[index].link)];
    const detail = link.detail ?? (stated.relation === threeWay(relations[best]) ? stated.detail : undefined);
    const relation = forward ? relations[best] : inverse(relations[best]);
    labelled.set(link, { ...link, relation, detail, confidence: rounded(chances[best]), source: "BTR_CE" });
  }
  return links.map(
    (link) => labelled.get(link) ?? { ...link, confidence: link.confidence ?? 1, source: link.source ?? "GIVEN" },
  );
}
