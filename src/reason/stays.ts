import { dayRange } from "../note/calendar";
import { datesOnset, isTime, type Mention } from "../note/note";
import type { Moments } from "./moments";
import type { NoteFrame, Report } from "./note-frame";

/** Two inpatient notes this close, with no discharge between them, are taken for one stay. */
const LONGEST_SILENCE_DAYS = 10;
const CONFIDENCE = 0.8;
/** How long after an operation its days are still counted. */
const POSTOPERATIVE_DAYS = 60;

const speaksOfStay = ({ note }: NoteFrame): boolean =>
  note.admission !== undefined ||
  note.mentions.some((mention) =>
    isTime(mention) ? (mention.section ?? mention.anchor === "ADMISSION") : mention.phase === "STAY",
  );

/** Gives the notes of one stay one admission, so that "on arrival" in any of them is dated by the others. */
export function joinStays(frames: readonly NoteFrame[], moments: Moments): void {
  const inpatient = frames.filter(speaksOfStay);
  for (const [index, later] of inpatient.entries()) {
    const earlier = inpatient[index - 1] as NoteFrame | undefined;
    if (earlier?.lastDay === undefined || later.lastDay === undefined) continue;
    const [admitted, discharged] = [moments.dayRange(later.admission), moments.dayRange(earlier.discharge)];
    const covered = admitted[1] <= earlier.lastDay || (discharged[0] >= later.lastDay && discharged[1] < Infinity);
    const continues = later.lastDay - earlier.lastDay <= LONGEST_SILENCE_DAYS && discharged[1] >= later.lastDay;
    if (covered || continues)
      moments.unite(earlier.admission, later.admission, { rule: "STAY", confidence: CONFIDENCE, cites: [] });
  }
}

/** For each note, what "POD#2" counts from if it names no operation: the last one that the chart told of as new. */
export function lastSurgeries(frames: readonly NoteFrame[]): (Report | undefined)[] {
  let last: Report | undefined;
  return frames.map((frame) => {
    const isOld = (day: number | undefined): boolean => frame.lastDay! - day! > POSTOPERATIVE_DAYS;
    const dayOf = (time: Mention | undefined): number | undefined =>
      time && isTime(time) ? dayRange(time.value)?.[1] : undefined;
    const dated = new Set(
      frame.links
        .filter((link) => datesOnset(link) && isOld(dayOf(frame.mentions.get(link.to))))
        .map(({ from }) => from),
    );
    const operations = [...frame.reports.values()].filter(
      ({ happened, keys, mention }) =>
        happened && keys.includes("surgery") && mention.phase !== "HISTORY" && !dated.has(mention.id),
    );
    last =
      operations.findLast(({ mention }) => mention.phase === "NOW" || mention.phase === "STAY") ??
      operations.at(0) ??
      last;
    return isOld(last?.frame.lastDay) ? undefined : last;
  });
}
