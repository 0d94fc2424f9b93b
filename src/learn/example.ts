import type { Settings } from "../encoder/manifest";
import type { WordTokenizer } from "../encoder/tokenizer";
import { anchorCandidates, linkCandidates, orient, type Pair } from "../extract/candidates";
import { place, readDocument, type Placed } from "../extract/document";
import { pairEncoder, type PairRows } from "../extract/pair-rows";
import * as layout from "../extract/windows";
import { groupBy } from "../note/collections";
import { inTextOrder, inverse, isTime, threeWay, type Label, type Note } from "../note/note";
import { allow, attributeTargets, GoldLinks, tagTargets, type Target } from "./targets";

export interface LabelledNote extends Note {
  /** From a corpus whose spans and links follow other conventions, so that a missing link does not mean "unrelated". */
  coarse?: boolean;
  /** From a corpus whose mentions are too unlike ours to learn from, so that it teaches only its links' labels. */
  pairsOnly?: boolean;
}

interface EncodedWindow {
  text: layout.TokenRows;
  markers: layout.TokenRows;
  mentions: layout.MentionRows[];
  /** The rows that this window adds to the note's tokens. */
  core: layout.TokenRange;
}

/** Tensors, which are all that the trainer learns of a note. */
export interface Example {
  windows: EncodedWindow[];
  tags: Target[];
  attributes: Target[][];
  pairs: PairRows;
  /** For each pair: the link, relation and fromEnd targets, its anchor group from 1, and whether it is the anchor. */
  pairTargets: number[][];
  pairWeights: number[];
}

export interface ExampleOptions {
  settings: Settings;
  tokenizer: WordTokenizer;
  /** Adds a role-swapped AFTER copy of each BEFORE link, as the paper does. */
  flip: boolean;
  /** Learns to label the corpus's own pairs, as the paper does, but not to choose pairs or anchors. */
  givenPairsOnly: boolean;
}

interface Question {
  pair: Pair;
  weight: number;
  link?: Target;
  relation?: Target;
  fromEnd?: Target;
  group?: number;
  isAnchor?: boolean;
}

// Links that only the closure gives are many and alike, and would drown the ones that annotators chose.
const CLOSURE_WEIGHT = 0.25;
const GIVEN_WEIGHT = 2;

/** One example for the whole note, and in the per-pair layout one more for each pair. */
export function buildExamples(note: LabelledNote, options: ExampleOptions): Example[] {
  const { settings, tokenizer, givenPairsOnly } = options;
  const coarse = note.coarse ?? false;
  const document = readDocument(note.text, tokenizer);
  const placed = place(document, (note.mentions ?? []).toSorted(inTextOrder));
  const windows = layout.planWindows(document, settings).map((window): EncodedWindow => ({
    text: layout.textRows(document, window),
    ...layout.packMarkers(document, window, layout.mentionsIn(window, placed), settings),
    core: [layout.rowOf(window, window.core[0]), layout.rowOf(window, window.core[1] - 1) + 1],
  }));

  const tags = document.tokens.map(() => 0);
  if (!note.pairsOnly)
    for (const [word, target] of tagTargets(document, placed, coarse).entries())
      tags[document.words[word].token] = target;
  const labelsAnchors = note.mentions?.some((mention) => isTime(mention) && mention.anchor) ?? false;
  const attributes = (note.pairsOnly ? [] : placed).map(({ mention }) =>
    attributeTargets(mention, coarse, labelsAnchors || note.date !== undefined),
  );

  const gold = new GoldLinks(note);
  const questions = statedQuestions(note, placed, gold, options);
  if (!givenPairsOnly && !note.pairsOnly)
    questions.push(...candidateQuestions(placed, gold, coarse, settings), ...anchorQuestions(placed, gold));
  const encode = pairEncoder(document, placed, settings);
  const ask = (some: Question[]): Pick<Example, "pairs" | "pairTargets" | "pairWeights"> => ({
    pairs: encode(some.map(({ pair }) => pair)),
    pairTargets: some.map(({ link = 0, relation = 0, fromEnd = 0, group = 0, isAnchor }) => [
      link,
      relation,
      fromEnd,
      group,
      Number(isAnchor ?? 0),
    ]),
    pairWeights: some.map(({ weight }) => weight),
  });
  if (settings.layout === "packed") return [{ windows, tags, attributes, ...ask(questions) }];

  // The rivals for one time's anchor are scored against each other, so they stay together.
  const pairExamples = [...groupBy(questions, (question) => question.group ?? question).values()].map(
    (some): Example => ({
      windows: some.map(({ pair }) => ({
        ...layout.bracketPair(document, ...pair, settings),
        markers: [],
        core: [0, 0],
      })),
      tags: [],
      attributes: [],
      ...ask(some),
    }),
  );
  return [{ windows, tags, attributes, ...ask([]) }, ...pairExamples];
}

function relationTarget({ relations }: Settings, label: Label | undefined): Target {
  return label ? allow(relations.indexOf(label)) : 0;
}

function statedQuestions(
  { links = [] }: Note,
  placed: Placed[],
  gold: GoldLinks,
  { settings, flip }: ExampleOptions,
): Question[] {
  const byId = new Map(placed.map((each) => [each.mention.id, each]));
  return links.flatMap(({ from, to }) => {
    const pair = orient(byId.get(from)!, byId.get(to)!);
    const relation = gold.statedLink(pair)?.relation;
    const asked = [{ pair, weight: GIVEN_WEIGHT, relation: relationTarget(settings, relation) }];
    if (flip && (relation === "BEFORE" || relation === "SIMULTANEOUS")) {
      asked.push({
        pair: [pair[1], pair[0]],
        weight: CLOSURE_WEIGHT,
        relation: relationTarget(settings, inverse(relation)),
      });
    }
    return asked;
  });
}

function candidateQuestions(placed: Placed[], gold: GoldLinks, coarse: boolean, settings: Settings): Question[] {
  return linkCandidates(placed).flatMap((pair): Question[] => {
    if (!coarse) return [{ pair, weight: 1, link: gold.linkTarget(pair) }];
    const relation = gold.closure.between(pair[0].mention.id, pair[1].mention.id);
    if (!relation || threeWay(gold.statedLink(pair)?.relation)) return [];
    return [{ pair, weight: CLOSURE_WEIGHT, relation: relationTarget(settings, relation) }];
  });
}

function anchorQuestions(placed: Placed[], gold: GoldLinks): Question[] {
  const candidatesOf = anchorCandidates(placed);
  return placed.flatMap((time) => {
    const { mention } = time;
    const anchor = isTime(mention) && placed.find((each) => each.mention.id === mention.anchor);
    if (!anchor) return [];
    const asked = candidatesOf(time).map((candidate): Question => ({
      pair: [time, candidate],
      weight: 1,
      group: time.index + 1,
      isAnchor: mention.fromEnd ? candidate === anchor : gold.standsFor(candidate, anchor),
      fromEnd: candidate === anchor && anchor.mention.kind === "EVENT" ? allow(Number(mention.fromEnd ?? 0)) : 0,
    }));
    return asked.some(({ isAnchor }) => isAnchor) ? asked : [];
  });
}
