import fc from "fast-check";
import { namer } from "../src/concepts/namer";
import { buildView } from "../src/reason/build-view";
import { parseDefinition } from "../src/reason/cohort/definition";
import { BY_DATES, byChart, factsOf } from "../src/reason/cohort/facts";
import { Judge } from "../src/reason/cohort/judge";
import { DifferenceNetwork } from "../src/reason/difference-network";
import { chartOf, loadLexicon, resolved } from "./support/chart";

let lexicon;
beforeAll(async () => (lexicon = await loadLexicon()));
const chart = (...notes) => chartOf(lexicon, ...notes);

function judge({ chart }, extra = {}, knowledge = byChart(chart)) {
  const definition = parseDefinition({ exposure: ["heparin"], outcome: ["rash"], ...extra });
  const facts = ([term]) => factsOf(chart, lexicon.keyOf(term));
  const patient = {
    exposures: facts(definition.exposure),
    outcomes: facts(definition.outcome),
    criteria: (definition.criteria ?? []).map(({ terms }) => facts(terms)),
    observed: chart.view.observed ? [chart.view.observed] : [],
  };
  return new Judge(definition).judge(patient, knowledge);
}

test("the network accepts a constraint exactly when a solution remains, and keeps its bounds tight", () => {
  const SIZE = 5;
  // Node SIZE is the calendar's zero.
  const longest = (edges) => {
    const gaps = Array.from({ length: SIZE + 1 }, (_, a) =>
      Array.from({ length: SIZE + 1 }, (_, b) => (a === b ? 0 : -Infinity)),
    );
    for (const [a, b, gap] of edges) gaps[a][b] = Math.max(gaps[a][b], gap);
    for (const via of gaps.keys())
      for (const row of gaps) for (const b of gaps.keys()) row[b] = Math.max(row[b], row[via] + gaps[via][b]);
    return gaps;
  };
  const edge = fc.tuple(fc.nat(SIZE), fc.nat(SIZE), fc.integer({ min: -4, max: 4 })).filter(([a, b]) => a !== b);
  const property = (edges) => {
    const [network, kept, why] = [new DifferenceNetwork(), [], { claim: 0, confidence: 1 }];
    for (let count = 0; count < SIZE; count++) network.add();
    for (const [a, b, gap] of edges) {
      const accepted =
        a === SIZE
          ? network.bound(b, gap, Infinity, why)
          : b === SIZE
            ? network.bound(a, -Infinity, -gap, why)
            : network.separate(a, b, { ...why, gap });
      expect(accepted).toBe(longest([...kept, [a, b, gap]]).every((row, node) => row[node] === 0));
      if (accepted) kept.push([a, b, gap]);
      network[accepted ? "commit" : "rollBack"]();
    }
    const gaps = longest(kept);
    expect(network.variables.map(({ least, most }) => [least + 0, most + 0])).toEqual(
      network.variables.map((_, node) => [gaps[SIZE][node] + 0, 0 - gaps[node][SIZE]]),
    );
  };
  fc.assert(fc.property(fc.array(edge, { maxLength: 15, size: "max" }), property), { seed: 5, numRuns: 300 });
});

describe("occurrences", () => {
  test("a second episode years later stays apart", () => {
    const { onsets } = chart(
      ["2019-03-10", "{Pneumonia|P at:t} on {3/4|DATE #t}."],
      ["2022-06-01", "Dx: {pneumonia|P}. {Pneumonia|P pre} this week."],
    );
    expect(onsets("pneumonia")).toEqual(["2019-03-04", undefined]);
  });

  test("so do episodes that only their phases, ends or further dates tell apart", () => {
    expect(chart(["2019-05-01", "{Heparin|R now}."], ["2022-03-04", "{Heparin|R now}."]).onsets("heparin")).toEqual([
      "2019-05-01",
      "2022-03-04",
    ]);
    expect(
      chart(["2022-03-20", "{3/3|DATE admission} PMH {stroke|P hx}. {Stroke|P at:t} {3/10|DATE #t}."]).onsets("stroke"),
    ).toEqual([undefined, "2022-03-10"]);
    const stopped = "{Heparin|R ended:t} {today|DATE #t ^NOTE}.";
    expect(chart(["2019-05-01", stopped], ["2022-03-04", stopped]).find("heparin")).toHaveLength(2);
    expect(
      chart(["2022-03-20", "{Stroke|P at:a at:b} in {2015|DATE #a} and {2020|DATE #b}."]).onsets("stroke"),
    ).toEqual(["2015", "2020"]);
  });

  test("one sentence may recur without being a copy", () => {
    const session = "{Paracentesis|R at:t} was performed {today|DATE #t ^NOTE} without trouble.";
    expect(chart(["2022-03-04", session], ["2022-03-11", session]).find("paracentesis")).toHaveLength(2);
  });

  test("copied-forward text keeps the day on which it was first written", () => {
    const copied = "{Vancomycin|R now began:t} was started {today|DATE #t ^NOTE} for the cellulitis.";
    expect(chart(["2022-03-04", copied], ["2022-03-09", copied], ["2022-03-15", copied]).onsets("vancomycin")).toEqual([
      "2022-03-04",
    ]);
  });

  test("a date flows backwards from one note to another", () => {
    const { onsets } = chart(
      ["2022-03-20", "{Rash|P began:t} {two days after|DATE #t ^h} {heparin|R #h}."],
      ["2022-04-01", "The {rash|P began:t} dates from {3/9|DATE #t}."],
    );
    expect(onsets("heparin")).toEqual(["2022-03-07"]);
  });

  test("a link that contradicts written dates is kept as rejected, and takes no part", () => {
    const found = chart(["2022-03-20", "{Heparin|R #h at:a} {3/4|DATE #a}, {rash|P #r at:b} {3/9|DATE #b}.\n% r < h"]);
    expect(found.order("heparin", "rash")).toBe("BEFORE");
    expect(found.chart.view.rejected).toMatchObject([{ rule: "STATED_ORDER" }]);
  });

  test("OVERLAP carries no date, and an order through it is less sure", () => {
    const found = chart([
      "2022-03-20",
      "{CT|T #c at:t} {3/4|DATE #t}, {abscess|P #a}, {drainage|R #d}.\n% c = a\n% c < d",
    ]);
    expect(found.onsets("abscess")).toEqual([undefined]);
    expect(found.order("CT", "abscess")).toBe("OVERLAP");
    expect(found.chart.order(found.find("abscess"), found.find("drainage"))).toMatchObject({
      relation: "BEFORE",
      proof: { confidence: 0.8 },
    });
  });

  test("clock times order one day", () => {
    expect(
      chart(["2022-03-20", "{0900|TIME #a ^NOTE} {rash|P at:a}. {0700|TIME #b ^NOTE} {heparin|R at:b}."]).order(
        "heparin",
        "rash",
      ),
    ).toBe("BEFORE");
  });
});

describe("cohort rules", () => {
  const dated = (heparin, rash, more = "") =>
    chart(
      ["2021-01-01", "Well."],
      ["2022-03-30", `{Heparin|R at:a} {${heparin}|TIME #a}. {Rash|P at:b} {${rash}|TIME #b}. ${more}`],
    );
  const surgery = (date) => `{Surgery|R at:s} {${date}|DATE #s}.`;
  const recent = {
    criteria: [{ name: "No recent surgery", terms: ["surgery"], exclude: true, fromDay: -30, toDay: 0 }],
  };
  const again = "{Rash|P again at:c} {3/12|DATE #c}.";

  test.each([
    ["MEETS_DEFINITION", () => dated("3/4", "3/9"), { minDays: 5, maxDays: 5 }],
    ["OUTSIDE_LIMITS", () => dated("3/4", "3/8"), { minDays: 5 }],
    ["OUTSIDE_LIMITS", () => dated("3/4", "3/19"), { maxDays: 14 }],
    ["MEETS_DEFINITION", () => dated("3/4 08:00", "3/5 08:00"), { minHours: 24, maxHours: 24 }],
    ["GAP_UNKNOWN", () => dated("3/4", "3/5"), { maxHours: 24 }],
    ["GAP_UNKNOWN", () => dated("February", "3/5"), { maxDays: 14 }],
    ["ORDER_UNKNOWN", () => dated("3/4", "3/4"), {}],
    ["OUTCOME_FIRST", () => dated("3/4", "2/1", again), {}],
    ["MEETS_DEFINITION", () => dated("3/4", "2/1", again), { outcomeOccurrence: "ANY" }],
    ["MEETS_DEFINITION", () => dated("3/4", "2/1", again), { outcomeOccurrence: "LAST" }],
    ["OUTCOME_ONLY_POSSIBLE", () => dated("3/4", "3/9", "Possible {rash|P poss at:c} {3/1|DATE #c}."), {}],
    ["TOO_FEW_EXPOSURES", () => dated("3/4", "3/9"), { minExposures: 2 }],
    ["MEETS_DEFINITION", () => dated("3/4", "3/9"), { washoutDays: 365 }],
    ["WASHOUT_NOT_OBSERVED", () => dated("3/4", "3/9"), { washoutDays: 730 }],
    ["FAILS_CRITERION", () => dated("3/4", "3/9", surgery("2/20")), recent],
    ["MEETS_DEFINITION", () => dated("3/4", "3/9", surgery("1/20")), recent],
    ["CRITERION_UNKNOWN", () => dated("3/4", "3/9", surgery("2022")), recent],
    ["NOT_EXPOSED", () => chart(["2022-03-20", "No {heparin|R neg}. {Rash|P}."]), {}],
    ["NO_OUTCOME", () => chart(["2022-03-20", "{Heparin|R}."]), {}],
    ["OUTCOME_ONLY_POSSIBLE", () => chart(["2022-03-20", "{Heparin|R}. Possible {rash|P poss}."]), {}],
    [
      "NO_OUTCOME",
      () => chart(["2022-03-20", "{Heparin|R}. Possible {rash|P poss}."], ["2022-03-22", "No {rash|P neg}."]),
      {},
    ],
    [
      "LOW_CONFIDENCE",
      () => chart(["2022-03-20", "{CT|T #c}, {heparin|R #h}, {rash|P #r}.\n% c = h\n% c < r"]),
      { minConfidence: 0.9 },
    ],
    [
      "MEETS_DEFINITION",
      () => chart([undefined, "{Rash|P began:t} {seven days after|DATE #t ^h} {heparin|R #h} began."]),
      { minDays: 7, maxDays: 7 },
    ],
    [
      "MEETS_DEFINITION",
      () => chart([undefined, "{Heparin|R at:a} {3/4|DATE #a}. {Rash|P at:b} {3/10|DATE #b}."]),
      { minDays: 6, maxDays: 6 },
    ],
  ])("%#: %s", (reason, make, definition) => expect(judge(make(), definition).reason).toBe(reason));

  test("a misspelled limit is refused, not ignored", () =>
    expect(() => parseDefinition({ exposure: ["a"], outcome: ["b"], maxDay: 3 })).toThrow(/maxDay/));
});

describe("of any chart", () => {
  const sentence = fc.record({
    name: fc.constantFrom("heparin", "rash", "fever", "surgery", "CT"),
    phase: fc.constantFrom("", "hx", "pre", "stay", "now", "again", "neg", "poss"),
    link: fc.constantFrom("at", "began", "ended", "ongoing", "before", "after"),
    time: fc.constantFrom(
      undefined,
      undefined,
      "3/2|DATE",
      "3/5|DATE",
      "March|DATE",
      "2021|DATE",
      "yesterday|DATE ^NOTE",
      "two days later|DATE ^e0",
      "3 hours later|TIME ^e0",
      "0900|TIME ^NOTE",
    ),
    order: fc.constantFrom("<", "=", ","),
  });
  const markup = fc.array(sentence, { minLength: 1, maxLength: 5 }).map((all) => {
    const text = all
      .map(
        ({ name, phase, link, time }, at) =>
          `{${name}|P #e${at} ${phase} ${time ? `${link}:t${at}} {${time} #t${at}` : ""}}.`,
      )
      .join(" ");
    return `${text}\n% ${all.map(({ order }, at) => (at ? `${order} e${at}` : "e0")).join(" ")}`;
  });
  const charts = fc.array(
    fc.tuple(fc.constantFrom("2022-03-06", "2022-03-06", "2022-03-09", "2023-01-01", undefined), markup),
    { minLength: 1, maxLength: 4 },
  );
  const check = (property) => fc.assert(fc.property(charts, property), { seed: 6, numRuns: 200 });

  test("the order in which notes arrive does not matter", () =>
    check((all) => {
      const notes = all.map(([date, text], index) => resolved(`n${index}`, date, text));
      expect(buildView(notes.toReversed(), namer(lexicon))).toEqual(buildView(notes, namer(lexicon)));
    }));

  test("order, dates and the timeline agree, from whichever end they are asked", () =>
    check((all) => {
      const { chart: found } = chart(...all);
      for (const { index: a } of found.happened) {
        expect(found.days.range(a)[0]).toBeLessThanOrEqual(found.days.range(a)[1]);
        for (const { index: b } of found.happened) {
          const isBefore = found.precedes(a, b, "to") !== undefined;
          expect(found.precedes(a, b, "from") !== undefined).toBe(isBefore);
          if (found.leastGap(a, b, "days")?.gap > 0) expect(isBefore).toBe(true);
          if (isBefore) expect(found.leastGap(b, a, "days")?.gap ?? 0).toBeLessThan(1);
        }
      }
    }));

  test("a verdict from dates alone is the verdict from the whole chart", () =>
    check((all) => {
      const found = chart(...all);
      for (const definition of [
        {},
        { minDays: 1, maxDays: 3 },
        { exposureOccurrence: "LAST", outcomeOccurrence: "ANY" },
      ]) {
        expect([judge(found, definition).verdict, "UNDETERMINED"]).toContain(
          judge(found, definition, BY_DATES).verdict,
        );
      }
    }));
});
