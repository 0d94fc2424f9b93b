import { directionOf, type Form } from "../expression";

const HOLIDAYS: [RegExp, month: number, day: number][] = [
  [/new year'?s eve|\bnye\b/, 12, 31],
  [/new year/, 1, 1],
  [/christmas eve/, 12, 24],
  [/christmas|xmas/, 12, 25],
  [/boxing day/, 12, 26],
  [/halloween/, 10, 31],
  [/valentine/, 2, 14],
];

const MOVABLE_FEAST = /easter|thanksgiving|good friday|(labou?r|memorial|mother'?s|father'?s) day/;

/** 2019, summer of 2019, '09, the 14th, Christmas Eve */
export const partialDate: Form = (words) => {
  const year = /\b((?:19|2[01])\d\d)\b|'(\d\d)\b/.exec(words);
  const holiday = HOLIDAYS.find(([name]) => name.test(words));
  const day = /^(?:.*\bthe )?(\d\d?)(?:st|nd|rd|th)$/.exec(words);
  if (!year && !holiday && !day) return MOVABLE_FEAST.test(words) ? { calendar: {} } : undefined;
  const calendar = {
    year: year ? Number(year[1] ?? year[2]) : undefined,
    month: holiday?.[1],
    day: day ? Number(day[1]) : holiday?.[2],
  };
  // "The day after Christmas" is not Christmas.
  return /\b(after|before)\b/.test(words) && holiday ? { calendar: {} } : { calendar, direction: directionOf(words) };
};
