import type { Pair } from "../extract/candidates";
import type { Document, Placed } from "../extract/document";
import { ATTRIBUTE_HEADS, beginTag, linkClassOf } from "../extract/heads";
import { dayRange } from "../note/calendar";
import { groupBy } from "../note/collections";
import * as note from "../note/note";
import { Closure } from "../reason/closure";

/** The classes that a label allows, one bit each. Several bits leave the choice open, and none masks the example. */
export type Target = number;
export const allow = (...classes: number[]): Target =>
  classes.reduce((bits, each) => (each < 0 ? bits : bits | (1 << each)), 0);

const OUTSIDE = 0;
const NO_LINK = 0;

/**
 * A tag for each word. A coarse corpus draws spans its own way and leaves a patient's history unmarked, so there the
 * edges of a span are left open and history is masked.
 */
export function tagTargets({ text, words }: Document, placed: readonly Placed[], coarse: boolean): Target[] {
  const history = new Set(
    words.filter((word) => coarse && /^history$/i.test(note.wordsOf(text, word))).map(({ sentence }) => sentence),
  );
  const targets = words.map(({ sentence }) => (history.has(sentence) ? 0 : allow(OUTSIDE)));
  let free = 0;
  for (const { mention, firstWord, lastWord } of placed) {
    if (firstWord < free) continue;
    const begin = beginTag(mention.type ?? (mention.kind === "EVENT" ? "OCCURRENCE" : "DATE"));
    targets.fill(allow(begin + 1), firstWord, lastWord + 1)[firstWord] = allow(begin);
    if (coarse && mention.kind === "TIME" && lastWord > firstWord) {
      targets[firstWord] |= allow(OUTSIDE);
      targets[firstWord + 1] |= allow(begin);
    }
    for (let word = firstWord - 1; coarse && word >= Math.max(firstWord - 2, free); word--) {
      if (!/^\p{L}{4,}$/u.test(note.wordsOf(text, words[word])) || !targets[word]) break;
      targets[word] |= allow(begin);
      targets[word + 1] |= allow(begin + 1);
    }
    free = lastWord + 1;
  }
  return targets;
}

/** One target for each attribute head, masked where the corpus does not label it. */
export function attributeTargets(mention: note.Mention, coarse: boolean, labelsAnchors: boolean): Target[] {
  const known: Partial<Record<keyof typeof ATTRIBUTE_HEADS, unknown>> = {};
  if (coarse) {
    // A negative test is "negated" in such corpora, but here it happened.
    if (mention.kind === "EVENT" && mention.type === "PROBLEM") known.polarity = mention.polarity ?? "POSITIVE";
  } else if (mention.kind === "EVENT") {
    const {
      polarity = "POSITIVE",
      modality = "FACTUAL",
      experiencer = "PATIENT",
      phase = "UNSTATED",
      repeat = false,
    } = mention;
    Object.assign(known, { polarity, modality, experiencer }, note.happened(mention) && { phase, repeat });
  } else {
    const implied = (ATTRIBUTE_HEADS.anchor as readonly unknown[]).includes(mention.anchor);
    Object.assign(known, { section: mention.section, today: mention.today ?? false });
    if (labelsAnchors) known.anchor = implied ? mention.anchor : "MENTION";
  }
  return Object.entries(ATTRIBUTE_HEADS).map(([name, labels]) =>
    name in known ? allow((labels as readonly unknown[]).indexOf(known[name as keyof typeof known])) : 0,
  );
}

const PHASE_ORDER: Partial<Record<note.Phase, number>> = { HISTORY: 0, RECENT: 1, STAY: 2, NOW: 3 };

/** What a note's labels say about any pair of its mentions. */
export class GoldLinks {
  readonly closure: Closure;
  private readonly eventOrder: Closure;
  private readonly stated = new Map<string, note.Link>();
  private readonly onsetTimes: Map<string, note.Link[]>;
  private readonly mentions: Map<string, note.Mention>;

  constructor({ mentions = [], links = [] }: note.Note) {
    this.mentions = note.byId(mentions);
    const oriented = links.map((link) => note.eventFirst(link, this.mentions));
    for (const link of oriented) {
      this.stated.set(`${link.to}\0${link.from}`, { ...link, relation: link.relation && note.inverse(link.relation) });
      this.stated.set(`${link.from}\0${link.to}`, link);
    }
    const toTime = ({ to }: note.Link): boolean => this.mentions.get(to)?.kind === "TIME";
    this.closure = new Closure(links);
    this.eventOrder = new Closure(oriented.filter((link) => !toTime(link)));
    this.onsetTimes = groupBy(oriented.filter(toTime).filter(note.datesOnset), ({ from }) => from);
  }

  statedLink([subject, object]: Pair): note.Link | undefined {
    return this.stated.get(`${subject.mention.id}\0${object.mention.id}`);
  }

  /** What the wording states must be found; what only dates or phases imply may be; all else is no relation. */
  linkTarget(pair: Pair): Target {
    const [{ mention: a, words }, { mention: b, words: otherWords }] = pair;
    const stated = this.statedLink(pair);
    if (stated) return allow(linkClassOf(stated));
    const optionally = (relation: note.Relation | undefined): Target => allow(NO_LINK, linkClassOf({ relation }));
    if (a.kind === "TIME") return optionally(this.closure.between(a.id, b.id));
    if (b.kind === "TIME") {
      const phase = PHASE_ORDER[a.phase ?? "UNSTATED"];
      if (!b.section || phase === undefined)
        return b.section ? optionally(this.closure.between(a.id, b.id)) : allow(NO_LINK);
      const relation = b.section === "DISCHARGE" || phase < 2 ? "BEFORE" : "AFTER";
      return allow(linkClassOf({ relation }));
    }
    const order = this.eventOrder.between(a.id, b.id);
    if (words === otherWords && !order) return allow(NO_LINK, linkClassOf({ detail: "SAME_EVENT" }));
    return order ? allow(linkClassOf({ relation: order })) : optionally(this.impliedOrder(a, b));
  }

  /** Whether counting from `candidate` gives the same date as counting from the labelled anchor. */
  standsFor(candidate: Placed, anchor: Placed): boolean {
    const dates = (event: Placed, time: Placed): boolean =>
      this.onsetTimes.get(event.mention.id)?.some(({ to }) => to === time.mention.id) ?? false;
    if (candidate === anchor || dates(candidate, anchor) || dates(anchor, candidate)) return true;
    const [a, b] = [candidate.mention, anchor.mention];
    return (
      a.kind === "EVENT" &&
      b.kind === "EVENT" &&
      candidate.words === anchor.words &&
      note.happened(a) &&
      !a.repeat &&
      !b.repeat
    );
  }

  private impliedOrder(a: note.EventMention, b: note.EventMention): note.Relation | undefined {
    const [first, second] = [a, b].map(({ id }) => {
      const time = this.mentions.get(this.onsetTimes.get(id)?.[0].to ?? "");
      return time?.kind === "TIME" ? dayRange(time.value) : undefined;
    });
    if (first && second) return first[1] < second[0] ? "BEFORE" : second[1] < first[0] ? "AFTER" : undefined;
    const gap = (PHASE_ORDER[b.phase ?? "UNSTATED"] ?? NaN) - (PHASE_ORDER[a.phase ?? "UNSTATED"] ?? NaN);
    return gap > 0 ? "BEFORE" : gap < 0 ? "AFTER" : undefined;
  }
}
