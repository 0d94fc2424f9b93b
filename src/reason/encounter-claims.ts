import { isTime } from "../note/note";
import { AT_ONCE, CALENDAR, cite, NOT_EARLIER, notAfter, strictlyBefore, type Claim, type Constraint } from "./claim";
import { onCalendar, type TimeLocator } from "./locate-time";
import type { NoteFrame, Report } from "./note-frame";
import { PRIORITY, SURE } from "./thresholds";

/** How long before its note a present illness or a stay can have begun, unless the note dates it. */
const PRESENT_DAYS = 365;
const ADMISSION_NOTE =
  /\b(admission|admit|ed|emergency)( \w+)? (note|visit|h ?& ?p|history)|\bh ?& ?p\b|history (and|&) physical|emergency department/i;
const DISCHARGE_NOTE = /\b(discharge|d\/?c) (summary|note)/i;

const sameDay = (from: number, to: number): Constraint => ({ from, to, days: AT_ONCE });

function phaseConstraints({ frame, onset, mention }: Report): Constraint[] {
  switch (mention.phase) {
    case "HISTORY":
      return [{ ...strictlyBefore(onset, frame.illness), days: [1, Infinity] }];
    case "RECENT":
      return [notAfter(frame.illness, onset), strictlyBefore(onset, frame.admission)];
    case "PRESENT":
      return [notAfter(frame.illness, onset)];
    case "STAY":
      return [notAfter(frame.admission, onset)];
    case "NOW":
      return [
        notAfter(frame.admission, onset),
        ...((mention.phaseConfidence ?? 1) >= SURE.today ? [sameDay(onset, frame.written)] : []),
      ];
    default:
      return [];
  }
}

function reportClaims(report: Report): Claim[] {
  const { frame, mention, onset } = report;
  const [cites, confidence] = [[report.cite], mention.phaseConfidence ?? 1];
  if (!report.happened && mention.modality !== "POSSIBLE") return [];
  const claims: Claim[] = [
    {
      rule: "NOTE_DATE",
      confidence: 1,
      cites,
      constraints: [{ from: onset, to: frame.written, days: NOT_EARLIER }],
      priority: PRIORITY.writtenDate,
    },
  ];
  const constraints = report.happened && !report.original && confidence >= SURE.phase ? phaseConstraints(report) : [];
  if (!constraints.length) return claims;
  // What goes in ahead of merging keeps an old episode and a new one apart.
  const byPhase = (constraints: Constraint[], separates: boolean): Claim => ({
    rule: "PHASE",
    confidence,
    cites,
    constraints,
    priority: separates ? PRIORITY.merge : confidence * PRIORITY.phase,
  });
  claims.push(
    byPhase(constraints, (mention.phase === "HISTORY" || mention.phase === "NOW") && confidence >= SURE.episode),
  );
  if (mention.phase !== "HISTORY")
    claims.push(byPhase([{ from: onset, to: frame.written, days: [0, PRESENT_DAYS] }], confidence >= SURE.today));
  if (mention.type === "OCCURRENCE" && !mention.repeat && (mention.phase === "STAY" || mention.phase === "NOW")) {
    const edge = { admission: frame.admission, discharge: frame.discharge }[report.concept];
    if (typeof edge === "number")
      claims.push({ rule: "STAY", confidence: confidence * 0.9, cites, constraints: [sameDay(edge, onset)] });
  }
  return claims;
}

/** What a note says of its own encounter, and of where each event lies against it. */
export function encounterClaims(frame: NoteFrame, locator: TimeLocator): Claim[] {
  const { note, illness, admission, discharge, written } = frame;
  const given = (constraints: Constraint[]): Claim => ({
    rule: "NOTE_DATE",
    confidence: 1,
    cites: [],
    constraints,
    priority: PRIORITY.correction + 1,
  });
  const claims = [given([notAfter(illness, admission), notAfter(admission, discharge)])];
  for (const [to, value] of [
    [written, note.date],
    [admission, note.admission],
    [discharge, note.discharge],
  ] as const) {
    const days = onCalendar(value)?.days;
    if (days) claims.push(given([{ from: CALENDAR, to, days }]));
  }
  claims.push({ ...given([{ from: admission, to: written, days: NOT_EARLIER }]), priority: PRIORITY.writtenDate });

  for (const time of note.mentions.filter(isTime)) {
    const location = time.section && locator.locate(time);
    if (location) {
      const constraints = [
        { from: location.from, to: time.section === "ADMISSION" ? admission : discharge, days: location.days },
      ];
      claims.push({
        rule: "STAY",
        confidence: location.confidence,
        cites: location.cites,
        constraints,
        priority: location.written ? PRIORITY.writtenDate + 0.9 : undefined,
      });
    }
    const counted = time.today && !frame.reports.get(time.anchor ?? "")?.original && locator.count(time);
    if (counted)
      claims.push({
        rule: "COUNTED_DATE",
        confidence: counted.confidence * 0.95,
        cites: [cite(frame.index, time), ...counted.cites.slice(1)],
        constraints: [{ from: counted.from, to: written, days: counted.days }],
      });
  }

  const title = `${note.type ?? ""}\n${note.text.trimStart().slice(0, 60).split(/[\n.]/, 1)[0]}`;
  const edge = DISCHARGE_NOTE.test(title) ? discharge : ADMISSION_NOTE.test(title) ? admission : undefined;
  if (edge !== undefined)
    claims.push({ rule: "STAY", confidence: 0.7, cites: [], constraints: [sameDay(edge, written)] });
  return [...claims, ...[...frame.reports.values()].flatMap(reportClaims)];
}
