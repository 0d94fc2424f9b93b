import fc from "fast-check";
import { dayRange, dayToIso, parseOffset } from "../src/note/calendar";
import { resolved } from "./support/chart";

// A Sunday.
const WRITTEN = "2022-03-20";
const values = (markup, date = WRITTEN, dayFirst = false) =>
  resolved("n", date, markup, dayFirst).mentions.flatMap(({ kind, value }) => (kind === "TIME" ? [value] : []));

test.each([
  ["3/4/2021", "2021-03-04"],
  ["2021-03-04", "2021-03-04"],
  ["March 4th", "2022-03-04"],
  ["04-Mar-21", "2021-03-04"],
  ["the fourth of March", "2022-03-04"],
  ["Wed 3/2", "2022-03-02"],
  ["12/28", "2021-12-28"],
  ["27/11", "2021-11-27"],
  ["June 2021", "2021-06"],
  ["6/2021", "2021-06"],
  ["5/98", "1998-05"],
  ["Sept '09", "2009-09"],
  ["last March", "2021-03"],
  ["summer of 2019", "2019"],
  ["the 14th", "2022-03-14"],
  ["Christmas Eve", "2021-12-24"],
  ["[**2163-3-9**]", "2163-03-09"],
  ["yesterday", "2022-03-19"],
  ["the day before yesterday", "2022-03-18"],
  ["this AM", "2022-03-20"],
  ["last Tuesday", "2022-03-15"],
  ["next Tuesday", "2022-03-22"],
  ["three days ago", "2022-03-17"],
  ["twenty-one days ago", "2022-02-27"],
  ["in two weeks", "2022-04-03"],
  ["3 months ago", "2021-12"],
  ["two years ago", "2020"],
  ["8 November last year", "2021-11-08"],
])("%s is %s", (words, value) => expect(values(`{${words}|DATE ^NOTE}`)).toEqual([value]));

test.each([
  "4/31/2020",
  "2/29/2021",
  "13/13",
  "last week",
  "a few days ago",
  "about a week ago",
  "overnight",
  "Thanksgiving",
  "at age 12",
  "a day",
  "C2D10",
  "two and a half weeks ago",
  "2 weeks and 3 days ago",
  "less than a week ago",
])("%s gets no day that it does not name", (words) => expect(values(`{${words}|DATE ^NOTE}`)).toEqual([undefined]));

test.each([
  ["POD#2", "2022-03-05"],
  ["the third postoperative day", "2022-03-06"],
  ["DOL 3", "2022-03-06"],
  ["day +5", "2022-03-08"],
  ["C1D8", "2022-03-10"],
  ["day 4/7", "2022-03-06"],
  ["the next morning", "2022-03-04"],
  ["that night", "2022-03-03"],
  ["the day before", "2022-03-02"],
  ["48 hours later", "2022-03-05"],
  ["a fortnight after", "2022-03-17"],
])("%s, counted from an event on 3/3, is %s", (words, value) =>
  expect(values(`{Event|R #e at:t} {3/3|DATE #t}. {${words}|DATE ^e}`)[1]).toBe(value),
);

test.each([
  ["14:30", "14:30"],
  ["2:30 p.m.", "14:30"],
  ["12 am", "00:00"],
  ["0655", "06:55"],
  ["3:30 in the afternoon", "15:30"],
  ["noon", "12:00"],
])("the clock time %s is %s", (words, clock) =>
  expect(values(`{3/3|DATE #t} {${words}|TIME ^t}`)[1]).toBe(`2022-03-03T${clock}`),
);

test("a clock time can pass midnight", () =>
  expect(values("{3/3 23:10|TIME #t} {0130|TIME ^t}")).toEqual(["2022-03-03T23:10", "2022-03-04T01:30"]));

test("a stay across New Year keeps both years, and its days count from admission", () => {
  const markup =
    "{12/30|DATE admission} {1/2|DATE discharge} {HD 3|DATE ^ADMISSION} {two days prior to admission|DATE ^ADMISSION}";
  expect(values(markup, "2023-01-02")).toEqual(["2022-12-30", "2023-01-02", "2023-01-01", "2022-12-28"]);
});

test("a plan lies ahead", () => expect(values("{CT|T plan at:t} {9/1|DATE #t}")).toEqual(["2022-09-01"]));
test("day-first is a setting", () => expect(values("{3/2/2021|DATE}", WRITTEN, true)).toEqual(["2021-02-03"]));
test("a date that can be read one way settles its note", () =>
  expect(values("{27/11/2021|DATE} {2/12/2021|DATE}")).toEqual(["2021-11-27", "2021-12-02"]));
test("lengths and frequencies are ISO periods", () =>
  expect(values("{x3d|DURATION} {q6h|FREQUENCY} {BID|FREQUENCY}")).toEqual(["P3D", "R/PT6H", "R/PT12H"]));
test("anchors that form a cycle give no value", () =>
  expect(values("{the next day|DATE #a ^b} {the next day|DATE #b ^a}")).toEqual([undefined, undefined]));

test("every real day reads back from each way of writing it", () => {
  const property = (day) => {
    const [year, month, date] = dayToIso(day).split("-").map(Number);
    const name = new Date(dayToIso(day)).toLocaleString("en-US", { month: "long", timeZone: "UTC" });
    const spellings = [
      `${month}/${date}/${year}`,
      `${name} ${date}, ${year}`,
      `${date} ${name.slice(0, 3)} ${year}`,
      dayToIso(day),
    ];
    for (const words of spellings) expect(values(`{${words}|DATE}`)).toEqual([dayToIso(day)]);
  };
  fc.assert(fc.property(fc.integer({ min: -20_000, max: 60_000 }), property), { seed: 2, numRuns: 100 });
});

test("any jumble of time words gives a real date or none", () => {
  const word = fc.constantFrom(
    ..."3 31 0 99999999999 2/30 12:61 day days weeks years ago after last May POD # of - / x am 1st the Tue '".split(
      " ",
    ),
  );
  const property = (words, type) => {
    const [{ value, offset }] = resolved("n", WRITTEN, `{${words.join(" ")}|${type} ^NOTE}`).mentions;
    expect(value === undefined || dayRange(value) !== undefined).toBe(true);
    expect(offset === undefined || parseOffset(offset) !== undefined).toBe(true);
  };
  fc.assert(fc.property(fc.array(word, { minLength: 1, maxLength: 5 }), fc.constantFrom("DATE", "TIME"), property), {
    seed: 3,
    numRuns: 1000,
  });
});

test("a decimal length does not make its note day-first", () =>
  expect(values("{3/4|DATE} {15.5 hours|DURATION}")[0]).toBe("2022-03-04"));
test("the small hours of last night are today", () =>
  expect(values("{2 a.m. last night|TIME ^NOTE}")).toEqual(["2022-03-20T02:00"]));
test("a month in a story comes after its anchor", () =>
  expect(values("{3/4/21|DATE #t} {November|DATE ^t}")[1]).toBe("2021-11"));
