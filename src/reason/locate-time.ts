import { dayRange, minuteOf, offsetInDays, parseOffset, type Offset } from "../note/calendar";
import { groupBy, maxBy, obtain } from "../note/collections";
import { datesOnset, isTime, wordsOf, type Link, type TimeMention } from "../note/note";
import { AT_ONCE, CALENDAR, cite, type Cite, type Range } from "./claim";
import type { NoteFrame, Report } from "./note-frame";

/** Where a time lies: so far past some moment, or past the calendar's zero. */
export interface Location {
  from: number;
  days: Range;
  minutes?: Range;
  confidence: number;
  cites: Cite[];
  /** Read off the page, with no counting. */
  written: boolean;
}

const LONGEST_CHAIN = 200;
const CITED_STEPS = 4;
/** "Two hours later" rarely crosses midnight unremarked. */
const SAME_DAY_MINUTES = 4 * 60;

const plus = (a: Range, b: Range): Range => [a[0] + b[0], a[1] + b[1]];
const at = (from: number, cites: Cite[] = []): Location => ({
  from,
  days: AT_ONCE,
  minutes: AT_ONCE,
  confidence: 1,
  cites,
  written: false,
});

export function onCalendar(value: string | undefined): Pick<Location, "from" | "days" | "minutes"> | undefined {
  const [days, minute] = [dayRange(value), minuteOf(value)];
  return days && { from: CALENDAR, days, minutes: minute === undefined ? undefined : [minute, minute] };
}

function moved(base: Location, offset: Offset, { margin = 0 }: TimeMention): Pick<Location, "days" | "minutes"> {
  const minutes = offset.amount * ({ hours: 60, minutes: 1 }[offset.unit as string] ?? NaN);
  const days =
    Math.abs(minutes) <= SAME_DAY_MINUTES && !(base.from === CALENDAR && base.minutes) ? AT_ONCE : offsetInDays(offset);
  return {
    days: plus(base.days, plus(days, [-margin, margin])),
    minutes: minutes && base.minutes ? plus(base.minutes, [minutes, minutes]) : undefined,
  };
}

/** Follows each relative time back through its anchors, so that it can be dated from another note, or not at all. */
export class TimeLocator {
  private readonly located = new Map<string, Location | null>();
  private readonly anchors: Set<string | undefined>;
  private readonly dated: Map<string, Link[]>;

  constructor(
    private readonly frame: NoteFrame,
    private readonly surgery: Report | undefined,
  ) {
    this.anchors = new Set(frame.note.mentions.filter(isTime).map(({ anchor }) => anchor));
    this.dated = groupBy(frame.links.filter(datesOnset), ({ to }) => to);
  }

  locate(time: TimeMention, depth = 0): Location | undefined {
    const find = (): Location | null => {
      // A cycle of anchors finds this, and stops.
      this.located.set(time.id, null);
      return (time.today ? at(this.frame.written, [cite(this.frame.index, time)]) : this.place(time, depth)) ?? null;
    };
    return obtain(this.located, time.id, find) ?? undefined;
  }

  /** The time as counted from its anchor, whatever value it has. */
  count(time: TimeMention, depth = 0): Location | undefined {
    const offset = parseOffset(time.offset);
    const base = offset && depth < LONGEST_CHAIN ? this.anchorOf(time, depth) : undefined;
    if (!offset || !base) return undefined;
    const cites = [cite(this.frame.index, time), ...base.cites].slice(0, CITED_STEPS);
    return {
      from: base.from,
      ...moved(base, offset, time),
      confidence: Math.min(base.confidence, time.anchorConfidence ?? 1),
      cites,
      written: false,
    };
  }

  private place(time: TimeMention, depth: number): Location | undefined {
    const cites = [cite(this.frame.index, time)];
    const [counted, stated] = [this.count(time, depth), onCalendar(time.value)];
    // A value says more than its offset where it has a clock time, or is a calendar month or year.
    if (stated && (!counted || stated.minutes || (time.value!.length < 10 && !time.margin))) {
      return {
        ...stated,
        confidence: counted?.confidence ?? time.anchorConfidence ?? 1,
        cites: counted?.cites ?? cites,
        written: !time.anchor,
      };
    }
    const isPoint = time.type === "DATE" || time.type === "TIME";
    return (
      counted ??
      (isPoint && this.anchors.has(time.id)
        ? { ...at(this.frame.momentOf(time.id), cites), minutes: undefined }
        : undefined)
    );
  }

  private anchorOf(counted: TimeMention, depth: number): Location | undefined {
    const [{ frame }, { anchor = "", fromEnd }] = [this, counted];
    const implied = { NOTE: frame.written, ADMISSION: frame.admission, DISCHARGE: frame.discharge }[anchor];
    if (typeof implied === "number") return { ...at(implied), minutes: undefined };
    const named = frame.reports.get(anchor);
    // The model does not know which treatments are operations, but the vocabulary does.
    const wantsSurgery =
      anchor === "SURGERY" ||
      (named && !named.keys.includes("surgery") && /\bpod|post-?op/i.test(wordsOf(frame.note.text, counted)));
    const report = (wantsSurgery ? this.surgery : undefined) ?? named;
    if (report) return at(fromEnd ? report.frame.endOf(report) : report.onset, [report.cite]);
    const time = frame.mentions.get(anchor);
    const base = time && isTime(time) ? this.locate(time, depth + 1) : undefined;
    if (base && base.days[0] === base.days[1]) return base;
    // "In March she began X. Two days later ..." counts from the day on which she did.
    const link = maxBy(this.dated.get(anchor) ?? [], ({ confidence = 1 }) => confidence);
    const event = link && frame.reports.get(link.from);
    return event ? { ...at(event.onset, [event.cite]), confidence: link.confidence ?? 1 } : base;
  }
}
