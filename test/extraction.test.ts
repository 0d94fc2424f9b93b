import { appendFileSync, cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { SHIPPED_MODELS } from "../src/encoder/manifest";
import { Extractor } from "../src/ingest/extractor";
import { happened } from "../src/note/note";
import { parseNote } from "../src/note/parse-note";
import { folder, labelled, manyNotes } from "./support/chartline";

let extractor;
beforeAll(async () => (extractor = await Extractor.open({ device: "cpu" })));
afterAll(() => extractor.close());

async function read(text, date?) {
  const note = await extractor.extract({ id: "n", patientId: "p", text, date });
  const mentions = note.mentions.map((mention) => ({ ...mention, words: text.slice(mention.start, mention.end) }));
  const real = mentions.filter(
    (mention) => mention.kind === "EVENT" && mention.type !== "EVIDENTIAL" && happened(mention),
  );
  return {
    ...note,
    mentions,
    times: mentions.filter(({ kind }) => kind === "TIME"),
    real: real.map(({ words }) => words.toLowerCase()),
  };
}

describe("inputs that other tools got wrong", () => {
  test.each([
    ["BP 142/88 on 3/4/2021.", undefined, ["2021-03-04"]],
    ["Pain 7/10. Seen on 7/10.", "2022-07-12", ["2022-07-10"]],
    ["Strength 5/5, sat 95%. Fell on 5/5.", "2022-05-09", ["2022-05-05"]],
    ["She may restart aspirin in May.", "2022-03-20", ["2022-05"]],
    ["CABG 6/2/98; recheck 1/15/30.", "2029-12-01", ["1998-06-02", "2030-01-15"]],
    ["Dose given 4/31/2020.", undefined, [undefined]],
    ["Admitted [**2163-3-9**]; fever on [**3-11**].", undefined, ["2163-03-09", "2163-03-11"]],
    ["Colectomy 2022-05-03. Fever POD#2.", undefined, ["2022-05-03", "2022-05-05"]],
    ["Fever POD#2.", "2022-05-05", [undefined]],
    ["Rash yesterday.", "2015-06-10", ["2015-06-09"]],
  ])("the times in %j", async (text, date, values) =>
    expect((await read(text, date)).times.map(({ value }) => value)).toEqual(values),
  );

  test.each([
    ["Denies cough, rash or melena. Has asthma, no gout.", ["asthma"]],
    ["No edema\n \nPneumonia on film", ["pneumonia"]],
    ["Allergies:\nsulfa\nMedications:\n1. heparin\n2. aspirin", ["heparin", "aspirin"]],
    ["# Allergies\nsulfa\n\n# Medications\nwarfarin", ["warfarin"]],
  ])("what happened in %j", async (text, real) =>
    expect((await read(text)).real.filter((words) => words !== "film")).toEqual(real),
  );

  test("a blank header field takes nothing from the next", async () => {
    const { times } = await read("Admission Date:\nDischarge Date: 2020-02-06");
    expect(times.map(({ section, value }) => [section, value])).toEqual([["DISCHARGE", "2020-02-06"]]);
  });

  test.each([
    ["Fever.\r\nHeparin started.", 8],
    ["😀 Fever. Heparin started.", 10],
  ])("offsets are into %j as given", async (text, start) =>
    expect((await read(text)).mentions).toContainEqual(
      expect.objectContaining({ words: "Heparin", start, end: start + 7 }),
    ),
  );
});

describe("direct relations", () => {
  test.each([
    [
      "a time that modifies the event",
      "She had an {appendectomy|R #e} {six weeks before admission|DATE #t}.",
      "OVERLAP",
    ],
    ["one predicate", "We repeated the {troponin|T #e} {this morning|DATE #t}.", "OVERLAP"],
    ["an event in a prepositional phrase", "He reports {three weeks|DURATION #t} of {cough|P #e}.", "AFTER"],
    ["a coordinate", "She had {chills|P} and {vomiting|P #e} at {2 AM|TIME #t}.", "OVERLAP"],
    ["a type-preserving phrase", "He had an episode of {syncope|P #e} on {Monday|DATE #t}.", "OVERLAP"],
    ["an end", "The {drain|R #e} was removed on {3/7|DATE #t}.", "BEFORE"],
    [
      "an event that does not head its phrase",
      "{Excision|R} of the {melanoma|P #e} was done on {3/2/2021|DATE #t}.",
      undefined,
    ],
    ["a time that does not head its phrase", "The {CT|T} on {3/4|DATE #t} showed an {abscess|P #e}.", undefined],
    ["a dosing frequency", "{Ondansetron|R} for {nausea|P #e} {q6h|FREQUENCY #t}.", undefined],
    ["a pair across where", "On {3/4|DATE #t} she went to a clinic where {heparin|R #e} was given.", undefined],
  ])("%s", async (_, markup, relation) => {
    const { text, mentions } = labelled("n", "p", "", markup);
    const { links, rejectedLinks } = await extractor.extract({
      id: "n",
      patientId: "p",
      date: "2022-03-20",
      text,
      mentions,
    });
    const found = [...links, ...rejectedLinks].find(({ from, to, direct }) => from === "e" && to === "t" && direct);
    // An onset may be called "at" or "began".
    const onset = (label) => (label === "AFTER" ? "OVERLAP" : label);
    expect(onset(found?.relation)).toBe(onset(relation));
  });
});

test("what is given is kept, and what is missing is predicted", async () => {
  const text = "No fever. Heparin began on 3/4 and then she bled.";
  const span = (id, kind, words, rest = {}) => ({
    id,
    kind,
    start: text.indexOf(words),
    end: text.indexOf(words) + words.length,
    ...rest,
  });
  const mentions = [
    span("f", "EVENT", "fever"),
    span("h", "EVENT", "Heparin", { modality: "POSSIBLE" }),
    span("t", "TIME", "3/4"),
  ];
  const note = await extractor.extract({
    id: "n",
    patientId: "p",
    date: "2022-03-20",
    text,
    mentions,
    links: [
      { from: "t", to: "h" },
      { from: "f", to: "h", relation: "AFTER" },
    ],
  });
  expect(note.mentions).toMatchObject([
    { type: "PROBLEM", polarity: "NEGATIVE" },
    { type: "TREATMENT", modality: "POSSIBLE" },
    { type: "DATE", value: "2022-03-04" },
  ]);
  expect(note.links).toMatchObject([
    { from: "t", to: "h", relation: "BEFORE", detail: "BEGUN_BY" },
    { relation: "AFTER", source: "GIVEN" },
  ]);
});

test("a note's result does not depend on its neighbours, and is itself a valid note", async () => {
  const [note, ...others] = manyNotes(8);
  const alone = await extractor.extract(note);
  const together = await Promise.all([...others, note].map((each) => extractor.extract(each)));
  expect(together.at(-1)).toEqual(alone);
  expect(parseNote(alone).links).toEqual(alone.links);
});

test.each([
  [
    "one line with no punctuation",
    `${"the patient walked in the hall with her daughter ".repeat(300)}and took warfarin`,
  ],
  [
    "thousands of dates",
    `${Array.from({ length: 2000 }, (_, day) => `${(day % 12) + 1}/${(day % 28) + 1}/2021`).join(", ")}. She took warfarin`,
  ],
])("nothing is cut from %s", async (_, text) =>
  expect((await read(text, "2022-03-20")).mentions.at(-1).words).toBe("warfarin"),
);

test("a missing or damaged model is a clear error", async () => {
  await expect(Extractor.open({ models: folder() })).rejects.toThrow(/missing or damaged/);
  const models = folder();
  for (const name of readdirSync(SHIPPED_MODELS)) cpSync(join(SHIPPED_MODELS, name), join(models, name));
  appendFileSync(join(models, "weights.bin"), "x");
  await expect(Extractor.open({ models })).rejects.toThrow(/weights.bin does not match/);
});
