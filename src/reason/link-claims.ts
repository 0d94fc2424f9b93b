import { offsetInDays, parseOffset } from "../note/calendar";
import { groupBy, maxBy } from "../note/collections";
import { datesOnset, threeWay, type Link, type TimeMention } from "../note/note";
import {
  CALENDAR,
  cite,
  notAfter,
  strictlyBefore,
  type Claim,
  type Constraint,
  type Grounds,
  type Range,
} from "./claim";
import type { Location, TimeLocator } from "./locate-time";
import type { NoteFrame, Report } from "./note-frame";
import { PRIORITY, SURE } from "./thresholds";

const upTo = (range: Range | undefined): Range | undefined => range && [-Infinity, range[1]];
const since = (range: Range | undefined): Range | undefined => range && [range[0], Infinity];

export const linkGrounds = (
  rule: Grounds["rule"],
  { from, to, relation, detail, confidence = 1 }: Link,
  cites: Grounds["cites"],
): Grounds => ({
  rule,
  confidence,
  cites,
  link: { from, to, relation, detail },
});

function timeConstraints(report: Report, link: Link, { from, days, minutes }: Location): Constraint[] {
  const by = (to: number): Constraint => ({ from, to, days: upTo(days), minutes: upTo(minutes) });
  const notBefore = (to: number): Constraint => ({ from, to, days: since(days), minutes: since(minutes) });
  if (datesOnset(link)) return [{ from, to: report.onset, days, minutes }];
  if (link.detail !== "ENDED_BY" && link.detail !== "ONGOING")
    return [(threeWay(link.relation) === "BEFORE" ? by : notBefore)(report.onset)];
  const end = report.frame.endOf(report);
  return [
    strictlyBefore(report.onset, end),
    ...(link.detail === "ENDED_BY" ? [{ from, to: end, days, minutes }] : [by(report.onset), notBefore(end)]),
  ];
}

/** "Treated for 7 days" may or may not count both of its ends. */
function lengthClaim(report: Report, link: Link, time: TimeMention): Claim[] {
  const length = parseOffset(time.value);
  if (!length || time.type !== "DURATION" || !datesOnset(link)) return [];
  const [least, most] = offsetInDays(length);
  const constraints: Constraint[] = [
    { from: report.onset, to: report.frame.endOf(report), days: [Math.max(least - 1, 0), most] },
  ];
  const grounds = linkGrounds("STATED_LENGTH", link, [report.cite, cite(report.frame.index, time)]);
  return [{ ...grounds, constraints, priority: grounds.confidence / 2 }];
}

function timeClaims(report: Report, links: readonly Link[], locator: TimeLocator): Claim[] {
  const { frame } = report;
  const placed = links.map((link) => {
    const time = frame.mentions.get(link.to) as TimeMention;
    // "Five days after heparin" does not date the heparin.
    return { link, time, location: time.anchor === link.from && !time.fromEnd ? undefined : locator.locate(time) };
  });
  const onsets = placed.filter(
    ({ link, location }) => datesOnset(link) && (link.confidence ?? 1) >= SURE.link && location?.written,
  );
  const first = maxBy(
    onsets,
    ({ location }) => -(location!.days[1] * 1440 + (location!.minutes?.[1] ?? 0) / 1e6),
  )?.location;
  return placed.flatMap(({ link, time, location }): Claim[] => {
    if (time.section && !link.detail && !datesOnset(link)) {
      const edge = time.section === "ADMISSION" ? frame.admission : frame.discharge;
      const order =
        threeWay(link.relation) === "BEFORE"
          ? { ...notAfter(report.onset, edge), minutes: undefined }
          : notAfter(edge, report.onset);
      const grounds = linkGrounds("STAY", link, [report.cite, cite(frame.index, time)]);
      return [
        {
          ...grounds,
          constraints: [order],
          priority: link.source === "BTR_CE" ? grounds.confidence * PRIORITY.phase : undefined,
        },
      ];
    }
    if (!location) return lengthClaim(report, link, time);
    // "Strokes in 2015 and 2020" are two.
    const isRepeat = datesOnset(link) && first && location.written && location.days[0] > first.days[1];
    const subject = isRepeat && (link.confidence ?? 1) >= SURE.link ? frame.recurrenceOf(report) : report;
    const grounds = linkGrounds(location.written ? "WRITTEN_DATE" : "COUNTED_DATE", link, [
      report.cite,
      ...location.cites,
    ]);
    const confidence = Math.min(grounds.confidence, location.confidence);
    if (
      datesOnset(link) &&
      location.from === CALENDAR &&
      time.value &&
      time.value.length < 10 &&
      confidence >= SURE.enough
    )
      subject.stated ??= time.value;
    const constraints = timeConstraints(subject, link, location);
    return [
      {
        ...grounds,
        confidence,
        constraints,
        priority:
          location.written && confidence >= SURE.written && (!isRepeat || subject !== report)
            ? PRIORITY.writtenDate + confidence
            : undefined,
      },
    ];
  });
}

function orderClaims(report: Report, link: Link): Claim[] {
  const other = report.frame.reports.get(link.to)!;
  const relation = threeWay(link.relation);
  if (relation === "OVERLAP" || !report.happened || !other.happened) return [];
  const grounds = linkGrounds("STATED_ORDER", link, [report.cite, other.cite]);
  // Between two events that each have a month or year, the model tends to go by their position alone.
  const isApart = report.frame.sentenceOf(report.mention).start !== report.frame.sentenceOf(other.mention).start;
  const isByPosition = report.stated && other.stated && (isApart || grounds.confidence < SURE.episode);
  if (link.source === "BTR_CE" && (grounds.confidence < SURE.order || isByPosition)) return [];
  const constraints = [
    relation === "BEFORE" ? strictlyBefore(report.onset, other.onset) : strictlyBefore(other.onset, report.onset),
  ];
  return [
    { ...grounds, constraints, priority: link.source === "BTR_CE" ? grounds.confidence * PRIORITY.order : undefined },
  ];
}

/** What a note's links say of onsets and ends. Text that was copied forward has already had its say. */
export function linkClaims(frame: NoteFrame, locator: TimeLocator): Claim[] {
  const { reports } = frame;
  const isNew = (id: string): boolean => reports.has(id) && !reports.get(id)!.original;
  const links = frame.links.filter(
    ({ from, to, source }) => reports.has(from) && (source === "CORRECTION" || isNew(from) || isNew(to)),
  );
  const corrected = new Set(
    links.filter(({ source }) => source === "CORRECTION").map(({ from, to }) => `${from}\0${to}`),
  );
  const dating = groupBy(
    links.filter(({ to }) => !reports.has(to)),
    ({ from }) => reports.get(from)!,
  );
  const claims = [
    ...[...dating].flatMap(([report, own]) => timeClaims(report, own, locator)),
    ...links.filter(({ to }) => reports.has(to)).flatMap((link) => orderClaims(reports.get(link.from)!, link)),
  ];
  return claims.map((claim) =>
    corrected.has(`${claim.link!.from}\0${claim.link!.to}`) ? { ...claim, priority: PRIORITY.correction } : claim,
  );
}
