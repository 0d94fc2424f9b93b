import { datesOnset, isTime, type Mention, type TimeMention } from "../note/note";
import { cite, type Claim, type Constraint } from "./claim";
import type { Location, TimeLocator } from "./locate-time";
import type { NoteFrame } from "./note-frame";

const [CONFIDENCE, OPENING_CONFIDENCE] = [0.9, 0.75];
/** A note says where the patient stands now in its first lines. */
const OPENING_LENGTH = 200;

/** That two locations are one day, as a constraint on the moment that the second counts from. */
function coincide(known: Location, counted: Location): Constraint {
  return {
    from: known.from,
    to: counted.from,
    days: [known.days[0] - counted.days[1], known.days[1] - counted.days[0]],
  };
}

/**
 * A time that counts from the event after it also dates that event, once its own day is known: from a date beside it,
 * as in "on 3/9, five days after heparin", or from the note, as in an opening "Here 19 days after surgery".
 */
export function appositionClaims(frame: NoteFrame, locator: TimeLocator): Claim[] {
  const { mentions, text } = frame.note;
  const dating = new Set(frame.links.filter(datesOnset).map(({ to }) => to));
  const dayOf = (time: TimeMention, before: Mention | undefined): Location | undefined => {
    if (before && isTime(before) && /^(,| \(| -) ?(about |some )?$/.test(text.slice(before.end, time.start)))
      return locator.locate(before);
    const isFirst = !before || before.end <= frame.sentenceOf(time).start;
    const opens = isFirst && time.start < OPENING_LENGTH && !dating.has(time.id) && !time.offset!.startsWith("-");
    return opens
      ? { from: frame.written, days: [0, 0], confidence: OPENING_CONFIDENCE, cites: [], written: false }
      : undefined;
  };
  return mentions.flatMap((time, index): Claim[] => {
    const report = isTime(time) && time.offset && !time.today ? frame.reports.get(time.anchor ?? "") : undefined;
    if (!report || !isTime(time) || report.original || report.mention !== mentions[index + 1]) return [];
    const [known, counted] = [dayOf(time, mentions[index - 1]), locator.count(time)];
    if (!known || !counted) return [];
    const confidence = Math.min(CONFIDENCE, known.confidence, counted.confidence);
    return [
      {
        rule: "COUNTED_DATE",
        confidence,
        cites: [report.cite, cite(frame.index, time), ...known.cites],
        constraints: [coincide(known, counted)],
      },
    ];
  });
}
