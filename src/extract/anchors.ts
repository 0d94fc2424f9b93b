import { datesOnset, inTextOrder, isTime, type Link, type TimeMention } from "../note/note";
import { anchorCandidates, type Pair } from "./candidates";
import type { Placed } from "./document";
import { argmax, ATTRIBUTE_HEAD_SIZES, ATTRIBUTE_HEADS, rounded, softmax, splitHeads } from "./heads";
import type { Model } from "./model";
import type { Reading } from "./read-mentions";
import { scorePairs } from "./score-pairs";
import { needsAnchor, type Expression } from "./time/expression";

// The heads divide their belief among mentions that name one moment, so a modest share is already a clear lead.
const CLEAR_LEAD = 0.6;
const NEAREST_WORDS = 6;
const SURE_LINK = 0.8;

type Expressions = ReadonlyMap<string, Expression>;

/** In "1900 yesterday" and "last Tuesday, 8/1", the vaguer time is on the day of the one beside it. */
function dayBeside({ placed, document }: Reading, time: Placed, expressions: Expressions): Placed | undefined {
  const { clock, weekday, calendar, offset } = expressions.get(time.mention.id)!;
  if (calendar || offset || (clock ?? weekday) === undefined) return undefined;
  return [placed[time.index + 1], placed[time.index - 1]].find((other) => {
    const beside = other?.mention.type === "DATE" ? expressions.get(other.mention.id)! : undefined;
    if (!beside || !(beside.calendar?.day ?? (weekday ? undefined : (beside.offset ?? beside.weekday)))) return false;
    const [first, second] = [time.mention, other.mention].sort(inTextOrder);
    return /^(,? |,? (on|at|@) ?| ?\()$/i.test(document.text.slice(first.end, second.start));
  });
}

/** The candidates that the time's own words allow, where they say anything. */
function narrowed(text: string, time: Placed, candidates: Placed[], { seeks }: Expression): Placed[] | undefined {
  const isObject = ({ mention, firstWord }: Placed): boolean =>
    firstWord > time.lastWord &&
    firstWord - time.lastWord <= NEAREST_WORDS &&
    !/[,;:.(]|\b(and|but)\b/.test(text.slice(time.mention.end, mention.start));
  const allowed = candidates.filter((each) =>
    seeks === "OPERATION" ? each.mention.type === "TREATMENT" : isObject(each),
  );
  return seeks === "OPERATION" || (seeks && allowed.length) ? allowed : undefined;
}

/** A bare clock time is on the day of a date just before it on its line. */
function dayBefore({ placed }: Reading, time: Placed, expressions: Expressions): Placed | undefined {
  const { clock, weekday, calendar, offset } = expressions.get(time.mention.id)!;
  if (clock === undefined || calendar || offset || weekday) return undefined;
  const near = placed
    .slice(Math.max(time.index - NEAREST_WORDS, 0), time.index)
    .filter(({ line, sentence }) => line === time.line && sentence >= time.sentence - 1);
  const last = near.findLast(
    ({ mention }) => expressions.get(mention.id)?.calendar ?? expressions.get(mention.id)?.offset,
  );
  return expressions.get(last?.mention.id ?? "")?.calendar?.day ? last : undefined;
}

/** Decides what each relative time counts from: the note, the stay, or another mention. */
export async function fillAnchors(
  reading: Reading,
  expressions: Expressions,
  links: readonly Link[],
  model: Model,
): Promise<void> {
  const candidatesOf = anchorCandidates(reading.placed);
  const dated = new Set(
    links.filter((link) => datesOnset(link) && link.confidence! >= SURE_LINK).map(({ from, to }) => `${from} ${to}`),
  );
  const questions: { time: TimeMention; pairs: Pair[] }[] = [];
  for (const each of reading.placed) {
    const { mention: time } = each;
    const expression = expressions.get(time.id);
    if (!isTime(time) || !expression || time.anchor || time.value) continue;
    const beside = dayBeside(reading, each, expressions);
    if (beside || expression.anchor) {
      Object.assign(time, {
        anchor: beside?.mention.id ?? expression.anchor,
        anchorConfidence: 1,
        offset: beside ? "P0D" : time.offset,
      });
      continue;
    }
    const earlier = dayBefore(reading, each, expressions);
    if (earlier) {
      Object.assign(time, { anchor: earlier.mention.id, anchorConfidence: SURE_LINK });
      continue;
    }
    // An event that this time dates is not also what it counts from.
    const all = candidatesOf(each).filter(
      ({ mention }) =>
        mention.type !== "FREQUENCY" &&
        (time.today || expression.seeks === "FOLLOWING" || !dated.has(`${mention.id} ${time.id}`)),
    );
    const candidates = narrowed(reading.document.text, each, all, expression) ?? all;
    const allows = (kind: (typeof ATTRIBUTE_HEADS.anchor)[number]): boolean => {
      if (kind === "MENTION" || !kind) return kind ? candidates.length > 0 : !needsAnchor(expression, time.type);
      return expression.seeks !== "OPERATION" || kind === "SURGERY";
    };
    const logits = splitHeads(reading.attributes.rows(each.index), ATTRIBUTE_HEAD_SIZES).anchor;
    const chances = softmax(logits.map((logit, kind) => (allows(ATTRIBUTE_HEADS.anchor[kind]) ? logit : -Infinity)));
    const kind = ATTRIBUTE_HEADS.anchor[argmax(chances)];
    if (!kind || expression.calendar?.year) continue;
    // A month or a date of the month reads the same from the note as from the stay.
    if (expression.calendar && kind !== "MENTION") continue;
    time.anchorConfidence = rounded(Math.max(...chances));
    if (kind === "MENTION") questions.push({ time, pairs: candidates.map((candidate) => [each, candidate]) });
    else time.anchor = kind;
  }

  const scores = await scorePairs(
    reading,
    questions.flatMap(({ pairs }) => pairs),
    model,
  );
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
