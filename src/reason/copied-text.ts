import { groupBy } from "../note/collections";
import { datesOnset, isTime, wordsOf, type Link } from "../note/note";
import type { NoteFrame, Report } from "./note-frame";

/** Shorter sentences, such as "Dialysis today.", recur by themselves. */
const SHORTEST_COPY = 25;
/** After this long, the same sentence is more likely a template than a copy. */
const LONGEST_GAP_DAYS = 14;

/** The reports of a note whose sentence, and any date written for it elsewhere, a recent note also had. */
function repeatsIn(frame: NoteFrame, seen: Map<string, Report>): [Report, earlier: Report][] {
  const writtenDate = ({ to }: Link): string | [] => {
    const time = frame.mentions.get(to)!;
    return isTime(time) && !time.anchor && !time.section ? (time.value ?? []) : [];
  };
  const onsets = groupBy(frame.links.filter(datesOnset), ({ from }) => from);
  return [...frame.reports.values()].flatMap((report): [Report, Report][] => {
    const sentence = frame.sentenceOf(report.mention);
    if (sentence.end - sentence.start < SHORTEST_COPY) return [];
    const dates = (onsets.get(report.mention.id) ?? []).flatMap(writtenDate);
    const key = `${report.mention.start - sentence.start} ${report.happened} ${dates.join()} ${wordsOf(frame.note.text, sentence)}`;
    const last = seen.get(key);
    seen.set(key, report);
    return last && last.frame !== frame && frame.lastDay! - last.frame.lastDay! <= LONGEST_GAP_DAYS
      ? [[report, last]]
      : [];
  });
}

/** Marks the reports in text that was copied forward, whose "today" is no longer today. */
export function markCopies(frames: readonly NoteFrame[]): void {
  const seen = new Map<string, Report>();
  for (const frame of frames.length > 1 ? frames : []) {
    const repeats = repeatsIn(frame, seen);
    // One sentence may recur by itself, though nothing begins twice in the same words.
    const isBlock = new Set(repeats.map(([{ mention }]) => frame.sentenceOf(mention).start)).size > 1;
    const begun = new Set(frame.links.filter(({ detail }) => detail === "BEGUN_BY").map(({ from }) => from));
    for (const [report, earlier] of repeats)
      if (isBlock || begun.has(report.mention.id)) report.original = earlier.original ?? earlier;
  }
}
