import { LRUCache } from "lru-cache";
import { formatOffset } from "../../note/calendar";
import { obtain } from "../../note/collections";
import { wordsOf, type TimeMention, type TimeType } from "../../note/note";
import { seeksOf, type Expression, type Form } from "./expression";
import { calendarDate } from "./forms/calendar-date";
import { takeClock } from "./forms/clock";
import { dayCount } from "./forms/day-count";
import { frequency } from "./forms/frequency";
import { namedDay } from "./forms/named-day";
import { partialDate } from "./forms/partial-date";
import { lengthOf, quantity } from "./forms/quantity";
import { weekday } from "./forms/weekday";
import { normalise } from "./normalise";

/** The first form that accepts the words decides them. */
const FORMS: Form[] = [calendarDate, partialDate, weekday, dayCount, quantity, namedDay];

const SMALL_HOURS = 6 * 60;
const LONGEST_EXPRESSION = 120;
const cache = new LRUCache<string, Expression>({ max: 10_000 });

function namedAnchor(words: string): Expression["anchor"] {
  if (/\b(admission|admit|pta)\b/.test(words)) return "ADMISSION";
  return /\b(discharge|d\/c)\b/.test(words) && !/\b(after|post|following)/.test(words) ? "DISCHARGE" : undefined;
}

function read(words: string, type: TimeType | undefined, dayFirst: boolean): Expression {
  if (type === "FREQUENCY") return { period: frequency(words) };
  const length = type === "DURATION" ? lengthOf(words) : undefined;
  if (length)
    return {
      ...length,
      offset: { ...length.offset, amount: -length.offset.amount },
      period: formatOffset(length.offset),
    };
  const { clock, rest } = takeClock(words, type === "TIME");
  for (const form of FORMS) {
    const found = form(rest, dayFirst);
    // The small hours of "last night" are already today.
    if (found?.offset?.unit === "days" && clock! < SMALL_HOURS && /night/.test(rest)) found.offset.amount++;
    if (found)
      return {
        ...found,
        clock,
        anchor: found.anchor ?? (found.calendar ? undefined : namedAnchor(rest)),
        seeks: seeksOf(rest),
      };
  }
  return { clock };
}

/** Reads the words of one time. The tagger has already decided that they are one. */
function readExpression(words: string, type: TimeType | undefined, dayFirst: boolean): Expression {
  if (words.length > LONGEST_EXPRESSION || /\d{5}/.test(words)) return {};
  return obtain(cache, `${type} ${dayFirst} ${words}`, () => read(normalise(words), type, dayFirst));
}

/** A span may stop just short of the word that says which way it counts. */
function strandedDirection(text: string, time: TimeMention): string {
  const counts =
    /(hour|hr|day|night|morning|week|wk|month|year|yr)s?$/i.test(wordsOf(text, time)) &&
    !/^(to|yester)day$/i.test(wordsOf(text, time));
  return (
    (counts && /^\s(ago|later|earlier|after|before|prior to|into)\b/i.exec(text.slice(time.end, time.end + 12))?.[0]) ||
    ""
  );
}

/** Reads a note's times. A date that can be read only one way, such as 27/11, settles the order for its whole note. */
export function readExpressions(
  text: string,
  times: readonly TimeMention[],
  dayFirst: boolean,
): Map<string, Expression> {
  const written = times.map(
    (time) => wordsOf(text, time) + (time.type === "DURATION" ? "" : strandedDirection(text, time)),
  );
  const dates = written.filter(
    (words, index) => times[index].type !== "FREQUENCY" && !/\d ?-?[dhwy]|\d ?m[io]|^(d|day) ?\d/i.test(words),
  );
  const numeric = dates.flatMap((words) => [...words.matchAll(/(?<![\d/.:-])(\d\d?)[/.-](\d\d?)(?!\d|:)/g)]);
  const shows = (day: number, month: number): boolean =>
    numeric.some((parts) => Number(parts[day]) > 12 && Number(parts[day]) < 32 && Number(parts[month]) <= 12);
  const order = shows(1, 2) === shows(2, 1) ? dayFirst : shows(1, 2);
  return new Map(times.map(({ id, type }, index) => [id, readExpression(written[index], type, order)]));
}
