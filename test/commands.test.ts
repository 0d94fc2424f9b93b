import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import {
  chartline,
  DEMO,
  files,
  folder,
  jsonLines,
  manyNotes,
  notesFile,
  parseLines,
  serve,
} from "./support/chartline";
import { describeWith } from "./support/tools";

const data = folder();
const run = (...args) => chartline([...args, "--data", data]);
beforeAll(() => run("ingest", DEMO));

test("ingest stores the good records, names the bad, and exits non-zero", async () => {
  const [good] = manyNotes(1);
  const { status, stdout, stderr } = await chartline(
    ["ingest", "-", "--data", folder()],
    {},
    jsonLines([good, { id: "x" }, { ...good, text: "Other." }]),
  );
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(
    /line 2: patientId: is missing\n.*line 3: a different note with this id.*\n3 records .*1 stored, 2 refused/,
  );
});

test("extract prints notes in input order, and stores nothing", async () => {
  const notes = manyNotes(6).map((note, index) => ({ ...note, text: index ? "Fever on 3/2." : note.text.repeat(10) }));
  const printed = parseLines(
    (await chartline(["extract", notesFile(notes), "--day-first"], { TZ: "Pacific/Kiritimati" })).stdout,
  );
  expect(printed.map(({ id }) => id)).toEqual(notes.map(({ id }) => id));
  expect(printed[1].mentions[1].value).toBe("2022-02-03");
});

test("timeline prints a table, JSON or CSV", async () => {
  expect((await run("timeline", "demo-hit", "--before", "heparin")).stdout).toMatch(/^2015 +gout +PROBLEM/m);
  expect(JSON.parse((await run("timeline", "demo-hit", "--format", "json", "--all")).stdout)).toContainEqual(
    expect.objectContaining({ name: "stroke", status: "SOMEONE_ELSE" }),
  );
  expect((await run("timeline", "demo-hit", "--format", "csv")).stdout).toMatch(/^id,name,concept/);
});

test("cohort reads a definition file", async () => {
  const { attrition, members, stamp } = JSON.parse(
    (await run("cohort", "examples/suspected-hit.json", "--format", "json", "--all")).stdout,
  );
  expect([attrition.at(-1).remaining, members.length, stamp.models.length]).toEqual([1, 5, 1]);
});

test("export writes OMOP tables", async () => {
  expect((await run("export", "omop-cohort", "--cohort", "examples/suspected-hit.json")).stdout).toBe(
    "cohort_definition_id,subject_id,cohort_start_date,cohort_end_date\r\n1,demo-hit,2022-03-04,2022-03-10\r\n",
  );
  expect((await run("export", "omop-note-nlp", "--patient", "demo-hit")).stdout).toMatch(
    /,stroke,0,0,Chartline \w+,[^,]+,[^,]+,N,/,
  );
});

test("no id or text can leave an export's folder or drive a terminal", async () => {
  const [hostile, out] = [folder(), join(folder(), "out")];
  await chartline([
    "ingest",
    notesFile([{ id: "../../escape", patientId: "..", text: "Fever \x1B[2J\x9B2J today." }]),
    "--data",
    hostile,
  ]);
  await chartline(["export", "brat", "--out", out, "--data", hostile]);
  expect([readdirSync(join(out, "..")), readdirSync(out, { recursive: true }).length]).toEqual([["out"], 3]);
  const { stdout } = await chartline(["timeline", "..", "--data", hostile]);
  expect(stdout).toContain("Fever");
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
});

test.each([
  [["timeline", "nobody", "--data", data], {}, /no patient "nobody"/],
  [["timeline", "demo-hit", "--before", "heprin", "--data", data], {}, /Did you mean "heparin"/],
  [["timeline", "p", "--data", join(data, "none")], {}, /Run chartline ingest first/],
  [["delete", "--note", "none", "--data", data], {}, /no note "none"/],
  [["serve", "--port", "http"], {}, /whole number/],
  [["serve", "--data", data], { NEO4J_URI: "localhost" }, /NEO4J_URI: must look like/],
  [["worker", "--data", data], {}, /needs REDIS_URL/],
])("%j says what is wrong", async (args, env, message) =>
  expect(await chartline(args, env)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) }),
);

test("the demo answers the first question, and makes a token that it keeps", async () => {
  const demo = await serve({ command: "demo", env: { CHARTLINE_TOKEN: "" } });
  const [, token] = demo.link.split("#token=");
  expect(demo.run.stdout).toMatch(/before heparin.*gout/s);
  expect((await demo.post("{ __typename }", {}, token)).status).toBe(200);
  expect((await demo.stop()).stderr).not.toContain(token);
  const again = await serve({ data: demo.data, env: { CHARTLINE_TOKEN: "" } });
  await again.stop();
  expect(again.link).toContain(token);
});

describeWith("Trainer")("train", () => {
  const corpus = join(
    files({
      "a.notes":
        "=== a 2022-03-20\n{Heparin|R #h began:t} on {3/4|DATE #t}, then {rash|P #r} {a day later|DATE ^t}.\n% h < r\n",
    }),
    "a.notes",
  );
  const timeml = `<TimeML><TEXT>It <EVENT eid="e">rained</EVENT> on <TIMEX3 tid="t" type="DATE">Friday</TIMEX3>.</TEXT><TLINK eventInstanceID="e" relatedToTime="t" relType="IS_INCLUDED"/></TimeML>`;

  test.each([
    ["the packed layout", corpus, []],
    [
      "the paper's layout, with TimeML's labels",
      join(files({ "a.tml": timeml }), "a.tml"),
      ["--layout", "per-pair", "--markers", "EVENT_TIMEX_POS"],
    ],
  ])("learns a corpus in %s, and evaluate scores it", async (_, path, flags) => {
    const out = folder();
    const trained = await chartline([
      "train",
      path,
      "--out",
      out,
      "--encoder",
      "sentence-transformers/all-MiniLM-L6-v2",
      "--epochs",
      "20",
      "--batch-tokens",
      "1",
      "--no-augment",
      ...flags,
    ]);
    expect([trained.status, existsSync(join(out, "manifest.json"))]).toEqual([0, true]);
    const scores = JSON.parse((await chartline(["evaluate", path, "--models", out, "--format", "json"])).stdout);
    expect(scores).toContainEqual({ measure: "given pairs: macro F1", score: 100 });
  });
});
