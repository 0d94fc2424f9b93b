import type { EventMention } from "../../note/note";
import type { Pair } from "../candidates";
import type { Document } from "../document";
import { LINK_CLASSES } from "../heads";
import type { Features } from "./classifier";
import { phraseRole } from "./heads-of-phrases";
import { isVerb, type Item } from "./sentence";

const token = (item: Item | undefined): string => item?.placed?.mention.type ?? item?.word.replace(/\d+/g, "0") ?? "^";
const bucket = (count: number): number => Math.ceil(Math.log2(count + 1));

function tenseOf({ word }: Item): string {
  if (/^(will|shall|should|would|may)$/.test(word)) return "future";
  return /ed$|en$|^(was|were|had|did|began|got|took|went|fell|came|underwent)$/.test(word)
    ? "past"
    : /ing$/.test(word)
      ? "progressive"
      : "present";
}

/** The nearest main verb in an item's clause, which stands in for its semantic-role predicate. */
function predicateOf(items: readonly Item[], at: number): Item | undefined {
  for (let distance = 1; distance < 15; distance++) {
    const found = [items[at - distance], items[at + distance]].find(
      (item) => item?.tag === "VERB" && item.clause === items[at].clause,
    );
    if (found) return found;
  }
  return undefined;
}

/** The features of Lee et al. (2018), and BTR-CE's chance for each class of link where it is given. */
export function directFeatures(
  document: Document,
  items: readonly Item[],
  pair: Pair,
  chances: readonly number[] = [],
): Features {
  const [e, t] = pair.map((placed) => items.findIndex((item) => item.placed === placed));
  const [event, time] = [pair[0].mention as EventMention, pair[1].mention];
  const order = e < t ? "ET" : "TE";
  const between = items.slice(Math.min(e, t) + 1, Math.max(e, t));
  const count = (test: (item: Item) => boolean): string => `${order} ${bucket(between.filter(test).length)}`;
  const [eventVerb, timeVerb] = [predicateOf(items, e), predicateOf(items, t)];
  const [eventRole, timeRole] = [phraseRole(items, e), phraseRole(items, t)];
  const clauses = bucket(Math.abs(items[e].clause - items[t].clause));
  const names = [
    "bias",
    `types ${event.type} ${time.type} ${order}`,
    `assertion ${event.polarity ?? "POSITIVE"} ${event.modality ?? "FACTUAL"}`,
    `section ${document.words[pair[0].firstWord].section}`,
    `sentence ${/^(\d+|[a-z])$/.test(items[0].word) && /[.)]/.test(items[1].word)} ${items.at(-1)!.word === ":"}`,
    `length ${count(() => true)}`,
    `punctuation ${count(({ tag }) => tag === "PUNCT")}`,
    `events ${count(({ tag }) => tag === "EVENT")}`,
    `times ${count(({ tag }) => tag === "TIME")}`,
    `nouns ${count(({ tag }) => tag === "NOUN")}`,
    `verbs ${count(isVerb)}`,
    `clauses ${order} ${clauses}`,
    `roles ${eventRole} ${timeRole} ${order} ${clauses}`,
    `shared ${eventVerb === timeVerb} ${eventVerb !== undefined} ${eventRole}`,
    `event-predicate ${eventVerb?.word} ${eventVerb === timeVerb}`,
    `time-predicate ${timeVerb?.word} ${eventVerb === timeVerb}`,
    `preposition ${token(items[t - 1])} ${event.type} ${clauses}`,
    `path ${order} ${between.length < 5 ? between.map(token).join(" ") : "long"}`,
    `tag-path ${order} ${between.length < 7 ? between.map(({ tag }) => tag).join(" ") : "long"}`,
    ...between.map((item) => `between ${order} ${token(item)}`),
  ];
  for (const [role, at] of Object.entries({ event: e, time: t })) {
    for (const word of items[at].word.replace(/\d+/g, "0").split(" ")) names.push(`${role} ${word}`);
    for (const tag of items[at].innerTags!) names.push(`${role}-tag ${tag}`);
    for (const step of [-3, -2, -1, 1, 2, 3]) names.push(`${role}${step} ${token(items[at + step])}`);
  }
  for (const [at, item] of items.entries()) {
    if (isVerb(item)) names.push(`tense ${tenseOf(item)} ${Number(at > e) + Number(at > t)}`);
  }
  const features: Features = new Map(names.map((name) => [name, 1]));
  // Large values make these weights cheap for the SVM's penalty.
  for (const [index, chance] of chances.entries())
    features.set(`encoder ${Object.values(LINK_CLASSES[index]).join(" ")}`, 10 * chance);
  return features;
}
