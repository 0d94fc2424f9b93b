// 14:30, 2:30 p.m., 9am, 4 o'clock, 1430, 0300h, noon
const CLOCK =
  /(?<![\d/:.-])(?:t|at |@ ?)?(\d{1,2})(?:[:.](\d\d)(?::\d\d)? ?([ap]\.?m\b\.?|[ap]\b)?| ?([ap]\.?m\b\.?|o'clock))(?![\d/]|\.\d| ?(?:day|week|month|year|hours? [a-z]))/;
const MILITARY = /(?<![\d/:.-])(?:at |@ ?)?([01]\d|2[0-3])([0-5]\d)(?: ?h(?:rs?|ours)?\b)?(?![\d/-])/g;
const NAMED = /\b(?:at )?(?:(noon|midday)|midnight|mn)\b/;

/** Takes the time of day out of an expression. Four digits that could be a year are one only in a TIME, or after a whole date. */
export function takeClock(words: string, isTime: boolean): { clock?: number; rest: string } {
  const spaced = words.replace(/(?<=\d)t(?=\d\d:)/, " ");
  const found = (match: RegExpExecArray, hour: number, minute: number): { clock?: number; rest: string } => ({
    clock: hour < 24 && minute < 60 ? hour * 60 + minute : undefined,
    rest: `${spaced.slice(0, match.index)} ${spaced.slice(match.index + match[0].length)}`
      .replace(/\s+/g, " ")
      .replace(/^[ ,]+|[ ,]+$/g, ""),
  });
  const clock = CLOCK.exec(spaced);
  if (clock && (isTime || !/\d\.\d/.test(clock[0]))) {
    const half = (clock[3] ?? clock[4])?.[0];
    const [hour, atNight] = [Number(clock[1]), /(?<!over)night/.test(spaced)];
    const afternoon =
      half === "p" || (half !== "a" && (/afternoon|evening/.test(spaced) || (atNight && hour > 4 && hour !== 12)));
    return found(
      clock,
      afternoon || atNight || half === "a" ? (hour % 12) + 12 * Number(afternoon) : hour,
      Number(clock[2] ?? 0),
    );
  }
  const military = [...spaced.matchAll(MILITARY)].at(-1);
  const isYear =
    military &&
    /^(19|20)\d\d$/.test(military[0]) &&
    /(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\D*(\d\d?\D*)?$/.test(spaced.slice(0, military.index));
  if (military && !isYear && (isTime || !/^(19|2[01])/.test(military[1]) || /\d\/\d+\/\d+ /.test(spaced)))
    return found(military, Number(military[1]), Number(military[2]));
  const named = NAMED.exec(spaced);
  return named ? found(named, named[1] ? 12 : 0, 0) : { rest: words };
}
