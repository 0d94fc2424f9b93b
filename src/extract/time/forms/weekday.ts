import { directionOf, type Form } from "../expression";

const WEEKDAY = /\b(?:(mon)|(tues?)|(wed(?:s|nes)?)|(thu(?:rs?)?)|(fri)|(sat(?:ur)?)|(sun))(?:day)?\b/;

/** Tuesday, last Fri, Sat night, the Monday before */
export const weekday: Form = (words) => {
  const match = WEEKDAY.exec(words);
  if (!match) return undefined;
  // "A week ago Tuesday" and "Tuesday before last" mean different days to different writers.
  if (/\d|week|before last/.test(words)) return {};
  return { weekday: match.findIndex((name, group) => group > 0 && name), direction: directionOf(words) };
};
