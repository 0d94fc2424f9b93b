import { isTime, type TimeMention } from "../note/note";
import { anchorCandidates, type Pair } from "./candidates";
import { argmax, ATTRIBUTE_HEAD_SIZES, ATTRIBUTE_HEADS, rounded, softmax, splitHeads } from "./heads";
import type { Model } from "./model";
import type { Reading } from "./read-mentions";
import { scorePairs } from "./score-pairs";
import { needsAnchor, type Expression } from "./time/expression";

// The heads divide their belief among mentions that name one moment, so a modest share is already a clear lead.
const CLEAR_LEAD = 0.6;

/** Decides what each relative time counts from: the note, the stay, or another mention. */
export async function fillAnchors(reading: Reading, expressions: ReadonlyMap<string, Expression>, model: Model): Promise<void> {
  const candidatesOf = anchorCandidates(reading.placed);
  const questions: { time: TimeMention; pairs: Pair[] }[] = [];
  for (const each of reading.placed) {
    const { mention: time } = each;
    const expression = expressions.get(time.id);
    if (!isTime(time) || !expression || time.anchor || time.value) continue;
    if (expression.anchor) {
      Object.assign(time, { anchor: expression.anchor, anchorConfidence: 1 });
      continue;
    }
    const candidates = candidatesOf(each).filter(({ mention }) => mention.type !== "FREQUENCY");
    const possible = ATTRIBUTE_HEADS.anchor.map((kind) => (kind ? kind !== "MENTION" || candidates.length > 0 : !needsAnchor(expression, time.type)));
    const logits = splitHeads(reading.attributes.rows(each.index), ATTRIBUTE_HEAD_SIZES).anchor;
    const chances = softmax(logits.map((logit, kind) => (possible[kind] ? logit : -Infinity)));
    const kind = ATTRIBUTE_HEADS.anchor[argmax(chances)];
    if (!kind || expression.calendar?.year) continue;
    time.anchorConfidence = rounded(Math.max(...chances));
    if (kind === "MENTION") questions.push({ time, pairs: candidates.map((candidate) => [each, candidate]) });
    else time.anchor = kind;
  }

  const scores = await scorePairs(reading, questions.flatMap(({ pairs }) => pairs), model);
  let asked = 0;
  for (const { time, pairs } of questions) {
    const own = scores.slice(asked, (asked += pairs.length));
    const chances = softmax(own.map(({ anchor }) => anchor[0]));
    const best = argmax(chances);
    const { mention: anchor } = pairs[best][1];
    time.anchor = anchor.id;
    time.anchorConfidence = rounded(time.anchorConfidence! * Math.min(chances[best] / CLEAR_LEAD, 1));
    time.fromEnd ??= (anchor.kind === "EVENT" && argmax(own[best].fromEnd) === 1) || undefined;
  }
}
