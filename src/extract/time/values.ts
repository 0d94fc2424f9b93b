import { dayRange, formatOffset, minuteOf, parseOffset } from "../../note/calendar";
import { groupBy, maxBy } from "../../note/collections";
import * as vocabulary from "../../note/note";
import { isTime, type EventMention, type Link, type Mention, type Note, type TimeMention } from "../../note/note";
import { atClock, completeDate, shift } from "./complete-date";
import type { Direction, Expression } from "./expression";

type LinkedNote = Note & { mentions: Mention[]; links: Link[] };

const LONGEST_CHAIN = 200;
const EVENING = 19 * 60;
/** Lends a year to the dates of a note that has none, so that the days between them can still be counted. */
const ANY_YEAR = "2021-07-01";

/** Gives each time its offset, and its value where this note settles it. */
export function fillTimeValues(note: LinkedNote, expressions: ReadonlyMap<string, Expression>): void {
  new TimeValues(note, expressions).fill();
}

class TimeValues {
  private readonly mentions: Map<string, Mention>;
  private readonly times: TimeMention[];
  private readonly linksFrom: Map<string, Link[]>;
  private readonly linksTo: Map<string, Link[]>;
  private readonly namesakes: Map<string, Mention[]>;
  private readonly visited = new Set<TimeMention>();
  private depth = 0;
  private tellsOfLastNight: boolean | undefined;
  /** What supplies a missing year. */
  private reference: string | undefined;

  constructor(
    private readonly note: LinkedNote,
    private readonly expressions: ReadonlyMap<string, Expression>,
  ) {
    this.mentions = vocabulary.byId(note.mentions);
    this.times = note.mentions.filter(isTime);
    const links = note.links
      .map((link) => vocabulary.eventFirst(link, this.mentions))
      .filter(({ detail }) => detail !== "SAME_PERIOD");
    this.linksFrom = groupBy(links, ({ from }) => from);
    this.linksTo = groupBy(links, ({ to }) => to);
    this.namesakes = groupBy(note.mentions.filter(vocabulary.isEvent).filter(vocabulary.happened), (event) =>
      this.nameOf(event),
    );
  }

  fill(): void {
    const { note, times, expressions } = this;
    this.reference = note.date;
    const whole = times.filter(
      ({ id }) => expressions.get(id)!.calendar?.year !== undefined && expressions.get(id)!.calendar!.day,
    );
    const latest = maxBy(whole.map((time) => this.valueOf(time)).filter(dayRange), (value) => dayRange(value)![0]);
    const discharge = whole.find(({ section }) => section === "DISCHARGE")?.value;
    this.reference = note.discharge ?? discharge ?? note.date ?? latest;
    for (const time of times) this.valueOf(time);
    if (!this.reference) this.countYearlessDays();
  }

  private valueOf(time: TimeMention): string | undefined {
    if (time.value || this.visited.has(time) || this.depth > LONGEST_CHAIN) return time.value;
    this.visited.add(time);
    this.depth++;
    const expression = this.expressions.get(time.id)!;
    const day =
      expression.calendar || (expression.weekday && !time.offset)
        ? this.written(time, expression)
        : this.counted(time, expression);
    time.value =
      expression.period ??
      (expression.clock !== undefined && day && day.length >= 10 ? atClock(day, expression.clock) : day);
    this.depth--;
    return time.value;
  }

  private written(time: TimeMention, expression: Expression): string | undefined {
    const { calendar, offset } = expression;
    const anchor = this.anchorValue(time);
    if (offset)
      return (
        anchor && completeDate({ calendar: { ...calendar, year: Number(shift(anchor, offset)) } }, anchor, undefined)
      );
    const inStory = this.mentions.has(time.anchor ?? "") || time.anchor === "ADMISSION";
    if (inStory && anchor) {
      // A story moves forward, unless that would pass the day of writing or skip most of a year.
      const horizon = anchor.length >= 7 ? shift(anchor.slice(0, 7), { amount: 9, unit: "months" }) : anchor;
      if (!calendar?.month || expression.direction)
        return completeDate(expression, anchor, time.anchor === "ADMISSION" ? this.tendency(time) : 1);
      return completeDate(
        expression,
        horizon! > this.reference! && this.tendency(time) !== 1 ? this.reference : horizon,
        -1,
      );
    }
    return completeDate(expression, calendar ? this.reference : this.note.date, this.tendency(time));
  }

  private counted(time: TimeMention, { offset: stated, margin, clock }: Expression): string | undefined {
    if (!time.anchor) return undefined;
    const anchor = this.anchorValue(time);
    const offset =
      parseOffset(time.offset) ??
      stated ??
      (clock === undefined ? undefined : { amount: this.daysToClock(time, anchor, clock), unit: "days" });
    if (!offset) return undefined;
    time.offset ??= formatOffset(offset);
    time.margin ??= margin;
    if (time.today) return this.note.date?.slice(0, 10);
    return anchor && (!margin || offset.unit !== "days") ? shift(anchor, offset) : undefined;
  }

  /** A bare clock time falls on its anchor's day, unless midnight lies between them. */
  private daysToClock(time: TimeMention, anchor: string | undefined, clock: number): number {
    const anchorClock = (minuteOf(anchor) ?? NaN) % 1440;
    if (time.anchor !== "NOTE") return Number(clock + 6 * 60 < anchorClock);
    this.tellsOfLastNight ??= /overnight|\bo\/n\b|last night/i.test(this.note.text);
    return clock >= EVENING && (Number.isNaN(anchorClock) ? this.tellsOfLastNight : anchorClock < 12 * 60) ? -1 : 0;
  }

  private anchorValue({ anchor, fromEnd }: TimeMention): string | undefined {
    if (anchor === "NOTE") return this.note.date;
    if (anchor === "ADMISSION" || anchor === "DISCHARGE") {
      const stated = this.times.filter((time) => time.section === anchor && time.anchor !== anchor).slice(0, 3);
      return this.note[anchor === "ADMISSION" ? "admission" : "discharge"] ?? this.firstValue(stated);
    }
    const mention = this.mentions.get(anchor ?? "");
    return mention && (isTime(mention) ? this.firstValue([mention]) : this.eventValue(mention, fromEnd));
  }

  /** When an event began or ended, by its own links or by those of other mentions of it. */
  private eventValue(event: EventMention, end = false): string | undefined {
    const antecedents = (this.linksTo.get(event.id) ?? [])
      .filter(({ detail }) => detail === "SAME_EVENT")
      .map(({ from }) => ({ id: from }));
    const links = [
      event,
      ...antecedents,
      ...(event.repeat ? [] : (this.namesakes.get(this.nameOf(event)) ?? []).slice(0, 5)),
    ].flatMap(({ id }) => (this.linksFrom.get(id) ?? []).toSorted((a, b) => (b.confidence ?? 1) - (a.confidence ?? 1)));
    const dating = links.filter((link) => (end ? link.detail === "ENDED_BY" : vocabulary.datesOnset(link)));
    return this.firstValue(dating.map(({ to }) => this.mentions.get(to)!).filter(isTime));
  }

  private firstValue(times: readonly TimeMention[]): string | undefined {
    for (const time of times) if (dayRange(this.valueOf(time))) return time.value;
    return undefined;
  }

  /** A plan lies ahead, and a patient's history behind. */
  private tendency({ id }: TimeMention): Direction {
    const link = maxBy(
      (this.linksTo.get(id) ?? []).filter(({ relation, detail }) => detail ?? relation === "OVERLAP"),
      ({ confidence = 1 }) => confidence,
    );
    const event = this.mentions.get(link?.from ?? "");
    if (event?.kind !== "EVENT") return undefined;
    return (event.modality === "PROPOSED" || event.modality === "CONDITIONAL") &&
      event.polarity !== "NEGATIVE" &&
      this.note.date
      ? 1
      : event.phase === "HISTORY"
        ? -1
        : undefined;
  }

  /** "3/4" and "3/10" in a note with no year are still six days apart. */
  private countYearlessDays(): void {
    let first: { id: string; value: string } | undefined;
    for (const time of this.times.filter(({ value, offset }) => !value && !offset)) {
      const { calendar } = this.expressions.get(time.id)!;
      const middle = first ? shift(first.value, { amount: 182, unit: "days" }) : ANY_YEAR;
      const value = calendar?.month && calendar.day ? completeDate({ calendar }, middle, -1) : undefined;
      if (!value) continue;
      const amount = first && dayRange(value)![0] - dayRange(first.value)![0];
      Object.assign(time, {
        anchor: first?.id,
        anchorConfidence: first && 0.9,
        offset: first && formatOffset({ amount: amount!, unit: "days" }),
      });
      first ??= { id: time.id, value };
    }
  }

  private nameOf(mention: Mention): string {
    return vocabulary.wordsOf(this.note.text, mention).toLowerCase();
  }
}
