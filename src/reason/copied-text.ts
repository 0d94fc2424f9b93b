import { wordsOf } from "../note/note";
import type { NoteFrame, Report } from "./note-frame";

/** Shorter sentences, such as "Dialysis today.", recur by themselves. */
const SHORTEST_COPY = 25;
/** After this long, the same sentence is more likely a template than a copy. */
const LONGEST_GAP_DAYS = 14;

/** Marks the reports in sentences that an earlier note already had, whose "today" is no longer today. */
export function markCopies(frames: readonly NoteFrame[]): void {
  if (frames.length < 2) return;
  const seen = new Map<string, Report>();
  for (const frame of frames) {
    for (const report of frame.reports.values()) {
      const sentence = frame.sentenceOf(report.mention);
      if (sentence.end - sentence.start < SHORTEST_COPY) continue;
      const key = `${report.mention.start - sentence.start} ${report.happened} ${wordsOf(frame.note.text, sentence)}`;
      const last = seen.get(key);
      if (last && last.frame !== frame && frame.lastDay! - last.frame.lastDay! <= LONGEST_GAP_DAYS)
        report.original = last.original ?? last;
      seen.set(key, report);
    }
  }
}
