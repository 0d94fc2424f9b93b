import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chartline, DEMO, files, parseLines, serve, STORES } from "./support/chartline";
import { cypher } from "./support/neo4j";
import { until } from "./support/processes";

const HIT = JSON.parse(readFileSync("examples/suspected-hit.json", "utf8"));
const COHORT = `query ($input: CohortInput!) { cohort(input: $input) {
  attrition { step excluded undetermined remaining } stamp { models definition } unknownPatientIds
  yes: members { ...all } maybe: members(verdict: UNDETERMINED) { ...all } no: members(verdict: EXCLUDED) { ...all }
} } fragment all on MemberConnection { totalCount nodes { patientId verdict reason indexDate evidence { quote } } }`;

const answersByStore = [];

describe.each(STORES)("%s", (store, emptied) => {
  let server, env;
  let patients = 0;
  beforeAll(async () => {
    env = await emptied();
    server = await serve({ env });
    await server.ingest(parseLines(readFileSync(DEMO, "utf8")));
  });
  afterAll(() => server.stop());

  const cohort = async (input) => (await server.ask(COHORT, { input })).cohort;
  const reasons = ({ yes, maybe, no }) =>
    Object.fromEntries(
      [yes, maybe, no].flatMap(({ nodes }) => nodes.map(({ patientId, reason }) => [patientId, reason])),
    );
  const names = async (id, field) =>
    (await server.patient(id, `it: ${field} { nodes { name } }`)).it.nodes.map(({ name }) => name.toLowerCase());

  /** A new patient with one note written on 2022-03-20, and any earlier [date, text]. */
  async function chart(text, ...earlier) {
    const id = `p${++patients}`;
    await server.ingest(
      [["2022-03-20", text], ...earlier].map(([date, text], index) => ({
        id: `${id}-${index}`,
        patientId: id,
        date,
        text,
      })),
    );
    const first = async (term) =>
      (await server.patient(id, `firstOccurrence(term: "${term}") { onset { value latest } end { value } }`))
        .firstOccurrence;
    return {
      id,
      first,
      onset: async (term) => (await first(term))?.onset.value,
      order: async (a, b) => (await server.patient(id, `order(a: "${a}", b: "${b}") { relation }`)).order.relation,
      reason: async (rest = {}) =>
        reasons(await cohort({ exposure: ["heparin"], outcome: ["thrombocytopenia"], patientIds: [id], ...rest }))[id],
    };
  }

  describe("the sample patients", () => {
    test("every patient gets a verdict, a reason and a place in the attrition table", async () => {
      const result = await cohort(HIT);
      expect(reasons(result)).toEqual({
        "demo-hit": "MEETS_DEFINITION",
        "demo-chronic": "OUTCOME_FIRST",
        "demo-surgery": "NO_OUTCOME",
        "demo-unclear": "ORDER_UNKNOWN",
        "demo-rash": "NOT_EXPOSED",
      });
      expect(result.attrition.map(({ remaining }) => remaining)).toEqual([5, 4, 3, 1, 1]);
      expect(result.yes.nodes[0].indexDate).toMatch(/^2022-03-04/);
      expect(JSON.parse(result.stamp.definition)).toEqual(HIT);
      const timeline =
        "timeline { nodes { id name onset { value earliest latest confidence } evidence { noteId start end } } }";
      answersByStore.push([result, await server.patient("demo-hit", timeline)]);
      expect(answersByStore.at(-1)).toEqual(answersByStore[0]);
    });

    test("concept sets add and take away, and unknown patients are named", async () => {
      const sets = (except) => ({
        ...HIT,
        exposure: ["Thinners"],
        conceptSets: [{ name: "thinners", terms: ["anticoagulant"], except }],
      });
      expect(reasons(await cohort(sets(null)))["demo-surgery"]).toBe("NO_OUTCOME");
      expect(reasons(await cohort(sets(["heparin"])))["demo-surgery"]).toBe("NOT_EXPOSED");
      const strangers = Array.from({ length: 60 }, (_, index) => `stranger-${index}`);
      expect(await cohort({ ...HIT, patientIds: ["demo-hit", ...strangers] })).toMatchObject({
        yes: { totalCount: 1 },
        no: { totalCount: 0 },
        unknownPatientIds: strangers,
      });
    });

    test("a supplied observation period satisfies a washout that the notes cannot", async () => {
      const washout = { ...HIT, washoutDays: 180 };
      expect(reasons(await cohort(washout))["demo-hit"]).toBe("WASHOUT_NOT_OBSERVED");
      expect(
        reasons(
          await cohort({
            ...washout,
            observationPeriods: [{ patientId: "demo-hit", start: "2020-01-01", end: "2023-01-01" }],
          }),
        )["demo-hit"],
      ).toBe("MEETS_DEFINITION");
    });

    test("a term that matches nothing is told apart from an empty answer", async () => {
      await expect(cohort({ ...HIT, exposure: ["heprin"] })).rejects.toMatchObject({
        code: "UNKNOWN_TERM",
        suggestions: expect.arrayContaining(["heparin"]),
      });
      const match = async (term) =>
        (await server.patient("demo-hit", `before(term: "${term}") { matches { concepts term { known } } }`)).before
          .matches[0];
      expect([await match("heprin"), await match("insulin")]).toEqual([
        { concepts: [], term: { known: false } },
        { concepts: [], term: { known: true } },
      ]);
      expect((await match("anticoagulant")).concepts).toEqual(["heparin", "argatroban", "apixaban"]);
    });

    test("before, after, during, between and windows", async () => {
      expect(await names("demo-hit", 'before(term: "heparin")')).toEqual(expect.arrayContaining(["gout", "dyspnea"]));
      expect(await names("demo-hit", 'before(term: "heparin", withinDays: 30)')).not.toContain("gout");
      expect(
        await names(
          "demo-hit",
          'after(term: "heparin", withinDays: 6, filter: { types: [PROBLEM], from: "2022-03-05" })',
        ),
      ).toEqual(["thrombocytopenia"]);
      const during = await names("demo-hit", 'during(term: "heparin")');
      expect([during.includes("thrombocytopenia"), during.includes("apixaban")]).toEqual([true, false]);
      expect(
        await names("demo-hit", 'between(a: "thrombocytopenia", b: "apixaban", filter: { types: [TREATMENT] })'),
      ).toEqual(["argatroban"]);
      expect(await names("demo-unclear", 'unordered(term: "heparin")')).toContain("thrombocytopenia");
      expect(await names("demo-hit", "timeline(filter: { statuses: [SOMEONE_ELSE] })")).toEqual(["stroke"]);
    });

    test("cursors walk the whole timeline, and every quote is the note's own text", async () => {
      const texts = new Map(parseLines(readFileSync(DEMO, "utf8")).map(({ id, text }) => [id, text]));
      const [seen, fields] = [
        [],
        "nodes { name evidence { noteId start end quote } } pageInfo { hasNextPage endCursor }",
      ];
      for (
        let page = { pageInfo: { hasNextPage: true, endCursor: null } };
        page.pageInfo.hasNextPage;
        seen.push(...page.nodes)
      ) {
        page = (
          await server.patient(
            "demo-hit",
            `timeline(first: 7, after: ${JSON.stringify(page.pageInfo.endCursor)}) { ${fields} }`,
          )
        ).timeline;
      }
      expect(seen.map(({ name }) => name.toLowerCase())).toEqual(await names("demo-hit", "timeline"));
      for (const { noteId, start, end, quote } of seen.flatMap(({ evidence }) => evidence))
        expect(texts.get(noteId).slice(start, end)).toBe(quote);
    });

    test("patients, notes and concepts can be searched, and a note shows its closure", async () => {
      const found =
        await server.ask(`{ patients(search: "HIT") { nodes { id } } notes(search: "propranolol") { nodes { id } } concepts(search: "Bactrim") { nodes { key patients } }
        note(id: "demo-hit-1") { links { from to } inferredLinks(first: 5) { nodes { from to source } pageInfo { endCursor } } } }`);
      expect(found).toMatchObject({
        patients: { nodes: [{ id: "demo-hit" }] },
        notes: { nodes: [{ id: "demo-chronic-1" }] },
        concepts: { nodes: [{ key: expect.stringContaining("sulfamethoxazole"), patients: 1 }] },
      });
      const inferred = async (page) =>
        (await server.ask(`{ note(id: "demo-hit-1") { inferredLinks(${page}) { nodes { from to source } } } }`)).note
          .inferredLinks.nodes;
      const { nodes, pageInfo } = found.note.inferredLinks;
      expect([...nodes, ...(await inferred(`first: 5, after: "${pageInfo.endCursor}"`))]).toEqual(
        await inferred("first: 10"),
      );
      for (const { from, to } of nodes) expect(found.note.links).not.toContainEqual({ from, to });
    });

    if (store === "Neo4j") {
      test("the example Cypher answers the same questions", async () => {
        await cohort(HIT);
        const parameters = {
          patientId: "demo-hit",
          noteId: "demo-hit-3",
          key: "heparin",
          exposure: "heparin",
          outcome: "thrombocytopenia",
        };
        const rows = {};
        for (const file of readdirSync("cypher/examples"))
          rows[file.replace(".cypher", "")] = await cypher(
            readFileSync(join("cypher/examples", file), "utf8"),
            parameters,
          );
        const namesIn = (example) => rows[example].map(({ name }) => name.toLowerCase());
        expect(await names("demo-hit", "timeline")).toEqual(expect.arrayContaining(namesIn("timeline")));
        expect(await names("demo-hit", 'before(term: "heparin")')).toEqual(
          expect.arrayContaining(["gout", ...namesIn("before")]),
        );
        expect(namesIn("before")).toContain("gout");
        expect(rows["exposed-before-outcome"].map(({ patientId }) => patientId)).toEqual(["demo-hit"]);
        expect(rows["stated-order"]).toContainEqual(
          expect.objectContaining({ event: "heparin", relation: "BEFORE", other: "thrombocytopenia" }),
        );
      });
    }
  });

  describe("what time means", () => {
    test("a date flows backwards", async () =>
      expect(await (await chart("Platelets fell on 3/9, five days after heparin was started.")).onset("heparin")).toBe(
        "2022-03-04",
      ));

    test("one day's events may be ordered", async () => {
      const { onset, order } = await chart("On 3/4 she got heparin and then bled.");
      expect([await onset("heparin"), await onset("bled"), await order("heparin", "bled")]).toEqual([
        "2022-03-04",
        "2022-03-04",
        "BEFORE",
      ]);
    });

    test("an end is not an onset", async () => {
      const { onset, first } = await chart("Colectomy 3/3. Fever POD#2. Drain removed POD#4.");
      expect([await onset("fever"), await first("drain")]).toMatchObject([
        "2022-03-05",
        { onset: { value: null }, end: { value: "2022-03-07" } },
      ]);
    });

    test("a day count dates its operation", async () =>
      expect(await (await chart("POD#7 from CABG.")).onset("CABG")).toBe("2022-03-13"));
    test("a day count reaches another note", async () =>
      expect(await (await chart("Ileus on POD#2.", ["2022-03-15", "Colectomy today."])).onset("ileus")).toBe(
        "2022-03-17",
      ));

    test("history precedes the stay, but has no order of its own", async () => {
      const { order } = await chart("PMH: gout, asthma. Admitted 3/18 with pneumonia.");
      expect([await order("gout", "pneumonia"), await order("gout", "asthma")]).toEqual(["BEFORE", "UNKNOWN"]);
    });

    test("dates keep their precision", async () => {
      const { onset, order } = await chart("Rash in 2021. Amoxicillin in June 2021.");
      expect([await onset("rash"), await onset("amoxicillin"), await order("rash", "amoxicillin")]).toEqual([
        "2021",
        "2021-06",
        "UNKNOWN",
      ]);
    });

    test("a frequency orders nothing", async () =>
      expect(await (await chart("Aspirin daily. Metformin daily.")).order("aspirin", "metformin")).toBe("UNKNOWN"));

    const SUMMARY = "Discharge dx: thrombocytopenia. Heparin begun 3/4; thrombocytopenia appeared 3/10.";
    test("a mention is not an occurrence", async () => {
      const { id, onset, reason } = await chart(SUMMARY);
      expect([
        await names(id, 'timeline(term: "thrombocytopenia")'),
        await onset("thrombocytopenia"),
        await reason(),
      ]).toEqual([["thrombocytopenia"], "2022-03-10", "MEETS_DEFINITION"]);
    });

    test("an old note excludes, until it is deleted", async () => {
      const { id, reason } = await chart(SUMMARY, ["2019-05-01", "Chronic thrombocytopenia."]);
      expect(await reason()).toBe("OUTCOME_FIRST");
      expect(
        await server.ask(`mutation { first: deleteNote(id: "${id}-1") again: deleteNote(id: "${id}-1") }`),
      ).toEqual({ first: true, again: false });
      expect(await reason()).toBe("MEETS_DEFINITION");
    });

    test("only what happened to this patient counts", async () =>
      expect(
        await names(
          (await chart("No thrombocytopenia on heparin. Mother had a stroke. Will start warfarin.")).id,
          "timeline",
        ),
      ).toEqual(["heparin"]));

    test("a word is not a concept", async () => {
      const { first } = await chart("Heparin antibody negative. Her sister had HIT.");
      expect([await first("heparin"), await first("HIT")]).toEqual([null, null]);
    });

    test("a gap needs no calendar", async () => {
      await server.ingest([
        { id: "undated", patientId: "undated", text: "Thrombocytopenia appeared seven days after heparin began." },
      ]);
      const { order } = await server.patient(
        "undated",
        'order(a: "heparin", b: "thrombocytopenia") { relation minDays maxDays }',
      );
      expect(order).toEqual({ relation: "BEFORE", minDays: 7, maxDays: 7 });
    });
  });

  test("corrections outrank the model, outlive a new extraction, and export as training data", async () => {
    const text = "She got heparin and then developed a rash.";
    const { id, order, first } = await chart(text);
    const [step] = (await server.patient(id, 'order(a: "heparin", b: "rash") { chain { link { noteId from to } } }'))
      .order.chain;
    const { noteId, from, to } = step.link;
    const review = (rest) =>
      server.ask(
        `mutation { correctLink(noteId: "${noteId}", from: "${from}", to: "${to}", ${rest}) { links { source } rejectedLinks { reason } } }`,
      );
    expect((await review("verdict: REJECT")).correctLink.rejectedLinks).toContainEqual({ reason: "REVIEWER" });
    expect(await order("heparin", "rash")).toBe("UNKNOWN");
    expect((await review("verdict: CONFIRM")).correctLink.links).toContainEqual({ source: "CORRECTION" });
    await review("verdict: RELABEL, relation: AFTER");
    await expect(review("verdict: RELABEL")).rejects.toMatchObject({ code: "BAD_INPUT" });

    await server.ingest([{ id: noteId, patientId: id, date: "2022-03-21", text: `${text} Addendum: no fever.` }]);
    expect((await chartline(["reextract", "--all", "--data", server.data], env)).status).toBe(0);
    expect(await order("heparin", "rash")).toBe("AFTER");
    await server.ask(
      `mutation { correctAssertion(noteId: "${noteId}", mentionId: "${to}", polarity: NEGATIVE) { id } }`,
    );
    expect(await first("rash")).toBeNull();
    const exported = parseLines(
      (await chartline(["export", "notes", "--corrected", "--data", server.data], env)).stdout,
    );
    expect(exported).toMatchObject([
      { id: noteId, links: expect.arrayContaining([expect.objectContaining({ from, to, relation: "AFTER" })]) },
    ]);
  });

  test("a cohort that is asked again shows what was added or deleted meanwhile", async () => {
    const included = async () => (await cohort({ exposure: ["aspirin"], outcome: ["melena"] })).yes.totalCount;
    expect([await included(), await included()]).toEqual([0, 0]);
    const { id } = await chart("Aspirin was started on 3/4. Melena began on 3/9.");
    expect(await included()).toBe(1);
    await chartline(["delete", "--patient", id, "--data", server.data], env);
    expect(await included()).toBe(0);
  });

  test("a new vocabulary applies to stored notes without the model", async () => {
    const vocabulary = join(files({ "own.csv": "name,parents\nheparin,formulary group 7\n" }), "own.csv");
    const { stdout } = await chartline(
      [
        "cohort",
        "--exposure",
        "formulary group 7",
        "--outcome",
        "DVT",
        "--format",
        "csv",
        "--data",
        server.data,
        "--vocabulary",
        vocabulary,
      ],
      env,
    );
    expect(stdout).toContain("demo-hit,INCLUDED");
    expect(reasons(await cohort(HIT))["demo-hit"]).toBe("MEETS_DEFINITION");
  });

  test("a job reports its progress, and refuses a bad note alone", async () => {
    const base64 = Buffer.from("id,patientId,text\nj1,jobs,Fever.\nj2,,Rash.\n").toString("base64");
    const { id } = (await server.ask(`mutation { submitFile(name: "a.csv", base64: "${base64}") { id } }`)).submitFile;
    const done = await until(
      async () =>
        await server
          .ask(`{ job(id: "${id}") { done stored patientIds refused { noteId } } }`)
          .then(({ job }) => job.done && job),
    );
    expect(done).toEqual({ done: true, stored: 1, patientIds: ["jobs"], refused: [{ noteId: "a.csv, row 3" }] });
    const notes = [
      { id: "j1", patientId: "jobs", text: "Fever." },
      { id: "j3", patientId: "jobs", date: "soon", text: "Rash." },
    ];
    expect((await server.ingest(notes)).map(({ status }) => status)).toEqual(["UNCHANGED", "REFUSED"]);
  });
});
