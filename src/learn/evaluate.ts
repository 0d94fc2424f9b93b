import { linkCandidates } from "../extract/candidates";
import { DirectClassifier } from "../extract/direct/classifier";
import { place, readDocument, type Placed } from "../extract/document";
import { extract } from "../extract/extract";
import type { Model } from "../extract/model";
import { firstIndex, maxBy } from "../note/collections";
import {
  byId,
  inTextOrder,
  isEvent,
  isTime,
  threeWay,
  type ExtractedNote,
  type Link,
  type Mention,
  type Note,
} from "../note/note";
import { sentenceStarts } from "../note/sentences";
import { closeNote } from "../reason/close-note";
import { directExamples } from "./direct-examples";
import { matchMentions, scoreClosure, scoreLabels } from "./score-links";
import { Tallies } from "./tally";
import { GoldLinks } from "./targets";

type Gold = Note & { mentions: Mention[]; links: Link[] };

export interface Score {
  measure: string;
  score: number;
  /** How many gold items it rests on. */
  count?: number;
}

const read = async (note: Note, model: Model): Promise<ExtractedNote> =>
  closeNote(note, await extract(note, model, { dayFirst: false }));
const spansOnly = ({ mentions }: Gold): Mention[] =>
  mentions.map(({ id, kind, type, start, end }) => ({ id, kind, type, start, end }) as Mention);

async function givenPairs(gold: Gold, model: Model, tallies: Tallies): Promise<void> {
  const mentions = byId(gold.mentions);
  const inOrder = ({ from, to }: Link): boolean => inTextOrder(mentions.get(from)!, mentions.get(to)!) <= 0;
  const starts = sentenceStarts(gold.text);
  const sentenceOf = (id: string): number => firstIndex(starts, (start) => start > mentions.get(id)!.start);
  const shareSentence = ({ from, to }: Link): boolean => sentenceOf(from) === sentenceOf(to);
  const systems: Record<string, Link[]> = {
    "given pairs": (await read({ ...gold, links: gold.links.map(({ from, to }) => ({ from, to })) }, model)).links,
    "baseline, always OVERLAP": gold.links.map((link) => ({ ...link, relation: "OVERLAP" })),
    "baseline, text order": gold.links.map((link) => ({
      ...link,
      relation: shareSentence(link) ? "OVERLAP" : inOrder(link) ? "BEFORE" : "AFTER",
    })),
  };
  for (const [name, links] of Object.entries(systems)) {
    scoreClosure(tallies, `${name}: closure F1`, gold.links, links, name === "given pairs" ? gold.mentions : undefined);
    scoreLabels(tallies, `${name}: F1 of`, gold.links, links, gold.mentions);
  }
}

async function rawText(gold: Gold, model: Model, tallies: Tallies): Promise<void> {
  const system = await read({ ...gold, mentions: undefined, links: undefined }, model);
  const matches = matchMentions(gold.mentions, system.mentions);
  const found = new Set(matches.values());
  for (const { id, kind } of system.mentions) tallies.of(`raw text: ${kind} F1`).predicted(matches.has(id));
  for (const { id, kind } of gold.mentions) tallies.of(`raw text: ${kind} F1`).expected(found.has(id));
  const rename = (id: string): string => matches.get(id) ?? `\0${id}`;
  scoreClosure(
    tallies,
    "raw text: link F1",
    gold.links,
    system.links.map((link) => ({ ...link, from: rename(link.from), to: rename(link.to) })),
  );
}

async function givenMentions(gold: Gold, model: Model, tallies: Tallies): Promise<void> {
  const asked = { ...gold, mentions: spansOnly(gold), links: undefined };
  const system = await read(asked, model);
  const lowerCase = await read(
    { ...asked, text: gold.text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()), links: [] },
    model,
  );
  for (const [name, { mentions }] of Object.entries({ "negation F1": system, "negation F1, lower case": lowerCase })) {
    const found = byId(mentions.filter(isEvent));
    for (const { id, polarity } of gold.mentions.filter(isEvent))
      tallies.of(`given mentions: ${name}`).compare(polarity === "NEGATIVE", found.get(id)!.polarity === "NEGATIVE");
  }

  const document = readDocument(gold.text, model.tokenizer);
  const placed = place(document, gold.mentions.toSorted(inTextOrder));
  const [truth, answers] = [gold, { ...system, links: [...system.links, ...system.rejectedLinks] }].map(
    (note) => new GoldLinks(note),
  );
  scoreTimes(placed, system, truth, tallies);
  const candidates = linkCandidates(placed);
  const reached = candidates.map((pair): Link => {
    const [from, to] = pair.map(({ mention }) => mention.id);
    return { from, to, relation: truth.statedLink(pair)?.relation ?? truth.closure.between(from, to) };
  });
  scoreClosure(tallies, "candidates: share of gold links in reach", gold.links, reached);
  if (!gold.links.some(({ direct, detail }) => direct !== undefined || detail)) return;

  const edges = (links: readonly Link[]): Set<string> =>
    new Set(
      links
        .filter(({ detail }) => detail === "BEGUN_BY" || detail === "ENDED_BY")
        .map(({ from, to, detail }) => `${from} ${to} ${detail}`),
    );
  const givenLinks = await read({ ...asked, links: gold.links.map(({ from, to }) => ({ from, to })) }, model);
  for (const [name, links] of Object.entries({
    "given mentions": [...system.links, ...system.rejectedLinks],
    "given pairs": givenLinks.links,
  })) {
    const [expected, predicted] = [edges(gold.links), edges(links)];
    for (const edge of new Set([...expected, ...predicted]))
      tallies.of(`${name}: BEGUN_BY and ENDED_BY F1`).compare(expected.has(edge), predicted.has(edge));
  }

  const encoderOnly = new GoldLinks({
    ...asked,
    ...(await extract(asked, { ...model, direct: new DirectClassifier(new Map()) }, { dayFirst: false })),
  });
  const examples = directExamples(gold, { document, placed });
  for (const { pair, relation } of examples) {
    const nearest = maxBy(
      examples.filter((each) => each.pair[0] === pair[0]),
      (each) => -Math.abs(each.pair[1].firstWord - pair[0].firstWord),
    );
    const [link, alone] = [answers.statedLink(pair), encoderOnly.statedLink(pair)];
    const systems = {
      "direct relations": link?.direct ? threeWay(link.relation) : undefined,
      "baseline, BTR-CE alone for direct relations":
        alone?.detail === "SAME_PERIOD" ? undefined : threeWay(alone?.relation),
      "baseline, nearest time for direct relations": nearest?.pair === pair ? "OVERLAP" : undefined,
    };
    for (const [name, label] of Object.entries(systems)) {
      if (label) tallies.of(`${name}: F1`).predicted(label === relation);
      if (relation) tallies.of(`${name}: F1`).expected(label === relation);
    }
    tallies.compareLabels("direct relations: F1 of", relation, systems["direct relations"]);
  }
}

/** An anchor is right if it is the labelled one, or a mention that the labels date the same or call the same event. */
function scoreTimes(placed: readonly Placed[], system: ExtractedNote, truth: GoldLinks, tallies: Tallies): void {
  const [found, placedById] = [
    byId(system.mentions.filter(isTime)),
    new Map(placed.map((each) => [each.mention.id, each])),
  ];
  for (const { id, type, anchor, value } of placed.map(({ mention }) => mention).filter(isTime)) {
    const answer = found.get(id)!;
    const [chosen, labelled] = [answer.anchor, anchor].map((name) => placedById.get(name ?? ""));
    const right =
      answer.anchor === anchor ||
      (chosen !== undefined &&
        labelled !== undefined &&
        (truth.standsFor(chosen, labelled) || truth.statedLink([chosen, labelled])?.detail === "SAME_EVENT"));
    if (anchor) tallies.of("given mentions: share of anchors right").expected(right);
    if (value && type !== "DURATION")
      tallies.of("given mentions: share of time values right").expected(answer.value === value);
  }
}

/** Scores a model on labelled notes in three settings: given pairs, given mentions, and raw text. */
export async function evaluate(notes: readonly Note[], model: Model): Promise<Score[]> {
  const tallies = new Tallies();
  for (const note of notes) {
    const gold = { ...note, mentions: note.mentions ?? [], links: note.links ?? [] };
    await givenPairs(gold, model, tallies);
    // The paper's layout would need a pass for each of thousands of candidate pairs.
    if (model.manifest.layout === "packed")
      for (const setting of [rawText, givenMentions]) await setting(gold, model, tallies);
  }
  const macros = ["given pairs", "baseline, always OVERLAP", "baseline, text order"].map((name) => ({
    measure: `${name}: macro F1`,
    score: tallies.macroF1(`${name}: F1 of`),
  }));
  const scores = [...tallies]
    .filter(([measure, { count }]) => count && !/^baseline.*F1 of/.test(measure))
    .map(([measure, tally]) => ({
      measure,
      score: measure.includes("share") ? tally.recall : tally.f1,
      count: tally.count,
    }));
  return [...scores, ...macros].sort(
    (a, b) =>
      Number(a.measure.startsWith("baseline")) - Number(b.measure.startsWith("baseline")) ||
      (a.measure < b.measure ? -1 : 1),
  );
}
