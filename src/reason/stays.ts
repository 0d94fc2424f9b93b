import { isTime } from "../note/note";
import type { Moments } from "./moments";
import type { NoteFrame } from "./note-frame";

/** Two inpatient notes this close, with no discharge between them, are taken for one stay. */
const LONGEST_SILENCE_DAYS = 10;
const CONFIDENCE = 0.8;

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
