import type { Settings } from "../encoder/manifest";
import * as note from "../note/note";

export const MENTION_TYPES = [...note.EVENT_TYPES, ...note.TIME_TYPES];

/** Tag 0 is outside any mention; each type then has a tag that begins it and one that continues it. */
export const TAG_COUNT = 1 + 2 * MENTION_TYPES.length;
export const beginTag = (type: (typeof MENTION_TYPES)[number]): number => 1 + 2 * MENTION_TYPES.indexOf(type);

export const ATTRIBUTE_HEADS = {
  polarity: note.POLARITIES,
  modality: note.MODALITIES,
  experiencer: note.EXPERIENCERS,
  phase: note.PHASES.filter((phase) => phase !== "PRESENT"),
  repeat: [false, true],
  section: [undefined, ...note.SECTION_TIMES],
  today: [false, true],
  anchor: [undefined, ...note.IMPLIED_ANCHORS, "MENTION"],
} as const;

/** What a candidate pair can turn out to be. The first is no relation. */
export const LINK_CLASSES: readonly Pick<note.Link, "relation" | "detail">[] = [
  {},
  { relation: "BEFORE" },
  { relation: "AFTER" },
  { relation: "OVERLAP" },
  { relation: "AFTER", detail: "BEGUN_BY" },
  { relation: "BEFORE", detail: "ENDED_BY" },
  { relation: "OVERLAP", detail: "ONGOING" },
  { relation: "OVERLAP", detail: "SAME_EVENT" },
];

export const linkClassOf = ({ relation, detail }: Pick<note.Link, "relation" | "detail">): number =>
  LINK_CLASSES.findIndex((each) =>
    detail && detail !== "SAME_PERIOD" ? each.detail === detail : each.relation === note.threeWay(relation),
  );

/**
 * `link` decides whether a pair is related at all. `relation` labels a pair that is known to be, which is the paper's
 * task. `anchor` is one score, compared among the candidates of a time.
 */
export const pairHeadSizes = ({ relations }: Settings): Record<"link" | "relation" | "fromEnd" | "anchor", number> => ({
  link: LINK_CLASSES.length,
  relation: relations.length,
  fromEnd: 2,
  anchor: 1,
});

export const ATTRIBUTE_HEAD_SIZES = Object.fromEntries(
  Object.entries(ATTRIBUTE_HEADS).map(([name, labels]) => [name, labels.length]),
) as Record<keyof typeof ATTRIBUTE_HEADS, number>;

export function argmax(scores: ArrayLike<number>): number {
  let best = 0;
  for (let index = 1; index < scores.length; index++) if (scores[index] > scores[best]) best = index;
  return best;
}

export function softmax(logits: ArrayLike<number>): number[] {
  const top = logits[argmax(logits)];
  const weights: number[] = [];
  let total = 0;
  for (let index = 0; index < logits.length; index++) total += weights[index] = Math.exp(logits[index] - top);
  return weights.map((weight) => weight / total);
}

export const rounded = (probability: number): number => Math.round(probability * 1000) / 1000;

/** Cuts one row of logits into its heads. */
export function splitHeads<Name extends string>(
  row: Float32Array,
  sizes: Record<Name, number>,
): Record<Name, Float32Array> {
  const heads = {} as Record<Name, Float32Array>;
  let at = 0;
  for (const name in sizes) heads[name] = row.subarray(at, (at += sizes[name]));
  return heads;
}
