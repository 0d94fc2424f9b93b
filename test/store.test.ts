import Database from "better-sqlite3";
import fc from "fast-check";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ingestor } from "../src/ingest/ingestor";
import { Charts } from "../src/query/charts";
import { Neo4jStore } from "../src/store/neo4j-store";
import { SqliteStore } from "../src/store/sqlite-store";
import { FORMAT_VERSION } from "../src/store/store";
import { chartOf, loadLexicon, resolved } from "./support/chart";
import { folder, STORES } from "./support/chartline";
import { cypher } from "./support/neo4j";

const MARKUP = "{Heparin|R began:t} since {3/4|DATE #t}.";
const recordOf = (id, patientId, markup = MARKUP) => ({
  note: { ...resolved(id, "2022-03-20", markup), patientId },
  given: {},
  corrections: [],
  model: "m",
  dayFirst: false,
  digest: markup,
  receivedAt: 1,
});
const put = (record) => ({ id: record.note.id, next: () => record });
/** These notes come labelled, so reading one changes nothing. */
const AS_LABELLED = { readiness: { model: "m" }, extract: async (note) => note };

let lexicon;
beforeAll(async () => (lexicon = await loadLexicon()));

describe.each(STORES)("%s", (name, emptied) => {
  let store, open, file;
  beforeEach(async () => {
    const { NEO4J_URI: uri, NEO4J_PASSWORD: password } = await emptied();
    file = join(folder(), "store.db");
    open = async () => (uri ? Neo4jStore.open({ uri, password }) : new SqliteStore(file));
    store = await open();
  });
  afterEach(() => store.close());

  test("gives back what it was given, whatever the ids and text", async () => {
    const ids = ["007", "7", "'); DROP TABLE notes; --", '"}) DETACH DELETE n //', "😀"];
    const records = ids.map((id) => ({
      ...recordOf("x", id, `${id.replace("}", "")}\r\n${MARKUP}`),
      note: { ...recordOf("x", id).note, id },
    }));
    await store.write(records.map(put));
    for (const record of records) expect(await store.record(record.note.id)).toEqual(record);
    expect(await store.patientIds({ limit: 10 })).toEqual(ids.toSorted());
    expect((await store.records({ after: "007", limit: 1 })).map(({ note }) => note.id)).toEqual(["7"]);
    expect([await store.nextModel(""), await store.nextModel("m")]).toEqual(["m", undefined]);
  });

  test("writes all of a batch or none, and nothing for a change that declines", async () => {
    const failing = { id: "b", next: () => JSON.parse("not JSON") };
    await expect(store.write([put(recordOf("a", "p")), failing])).rejects.toThrow();
    await store.write([{ id: "c", next: () => undefined }]);
    expect(await store.count()).toEqual({ patients: 0, notes: 0 });
  });

  test("never serves or saves a view that a write has overtaken", async () => {
    await store.write([put(recordOf("a", "p"))]);
    const [{ revision }] = await store.patientRecords(["p"]);
    const view = {
      patientId: "p",
      revision,
      version: "v",
      view: Buffer.from("view"),
      postings: [{ key: "k", facts: "[]" }],
    };
    await store.saveViews([view]);
    expect((await store.view("p", "v")).view.toString()).toBe("view");
    expect([await store.stalePatients("v", 9), await store.stalePatients("w", 9)]).toEqual([[], ["p"]]);
    await store.write([put(recordOf("b", "p"))]);
    await store.saveViews([view]);
    expect([(await store.view("p", "v")).view, await store.stalePatients("v", 9)]).toEqual([undefined, ["p"]]);
  });

  test("deleting the last note leaves nothing of the patient", async () => {
    await store.write([put(recordOf("a", "p")), put(recordOf("b", "p"))]);
    await new Charts(store, lexicon).views.refresh();
    expect(await store.concepts("hep", { limit: 9 })).toEqual([{ key: "heparin", patients: 1 }]);
    expect([await store.deleteNote("a"), await store.deleteNote("a"), await store.hasConcept("heparin")]).toEqual([
      "p",
      undefined,
      false,
    ]);
    expect([await store.deletePatient("p"), await store.deletePatient("p"), await store.view("p", "v")]).toEqual([
      true,
      false,
      undefined,
    ]);
    if (name === "Neo4j")
      expect(
        await cypher("MATCH (node) RETURN labels(node)[0] AS label, node.patientIds AS ids ORDER BY label"),
      ).toEqual([
        { label: "Chartline", ids: null },
        { label: "ChartlineChange", ids: [] },
      ]);
  });

  test("refuses a newer format", async () => {
    if (name === "Neo4j")
      await cypher("MATCH (store:Chartline) SET store.format = $format", { format: FORMAT_VERSION + 1 });
    else new Database(file).exec(`PRAGMA user_version = ${FORMAT_VERSION + 1}`).close();
    await expect(open()).rejects.toThrow(/Upgrade Chartline/);
  });

  test("refuses a note that would move, repeat in one run, or replace a newer one", async () => {
    const ingestor = new Ingestor(store, AS_LABELLED);
    const send = async (patientId, markup, receivedAt) =>
      (await ingestor.ingest({ note: recordOf("a", patientId, markup).note, dayFirst: false, receivedAt })).status;
    expect(
      await Promise.all([send("p", "one", 1), send("p", "two", 1), send("p", "one", 1), send("q", "one", 2)]),
    ).toEqual(["STORED", "REFUSED", "UNCHANGED", "REFUSED"]);
    expect([await send("p", "one", 4), await send("p", "three", 3), await send("p", "five", 5)]).toEqual([
      "UNCHANGED",
      "REFUSED",
      "STORED",
    ]);
  });

  test("two writers to one patient lose nothing", async () => {
    const other = await open();
    const ingestors = [store, other].map((each) => new Ingestor(each, AS_LABELLED));
    const charts = new Charts(store, lexicon);
    const write = async (writer) => {
      for (let count = 0; count < 10; count++) {
        await ingestors[writer].ingest({
          note: recordOf(`${writer}-${count}`, "p").note,
          dayFirst: false,
          receivedAt: 1,
        });
        await charts.get("p");
      }
    };
    await Promise.all([write(0), write(1)]).finally(() => other.close());
    expect((await new Charts(store, lexicon).get("p")).view.notes).toHaveLength(20);
  });

  test("after any replacements and deletions, the chart is that of the notes that remain", async () => {
    const [charts, ingestor] = [new Charts(store, lexicon), new Ingestor(store, AS_LABELLED)];
    const step = fc.tuple(
      fc.nat(2),
      fc.constantFrom(
        undefined,
        MARKUP,
        "{Heparin|R ended:t} {3/9|DATE #t}.",
        "{Rash|P at:t} {a day after|DATE #t ^h} {heparin|R #h}.",
      ),
    );
    let receivedAt = 0;
    const property = async (steps) => {
      await charts.deletePatient("p");
      const kept = [];
      for (const [place, markup] of steps) {
        kept[place] = markup;
        await (markup
          ? ingestor.ingest({
              note: recordOf(`n${place}`, "p", markup).note,
              dayFirst: false,
              receivedAt: ++receivedAt,
            })
          : charts.deleteNote(`n${place}`));
        const summary = (chart) => chart?.view.occurrences.map(({ name, index }) => [name, chart.dating(index)]) ?? [];
        expect(summary(await charts.get("p"))).toEqual(
          summary(chartOf(lexicon, ...kept.filter(Boolean).map((text) => ["2022-03-20", text])).chart),
        );
      }
    };
    await fc.assert(fc.asyncProperty(fc.array(step, { maxLength: 6 }), property), { seed: 7, numRuns: 15 });
  });
});

test("the embedded store keeps no byte of a deleted patient, however its pages have been shuffled", async () => {
  const data = folder();
  const store = new SqliteStore(join(data, "store.db"));
  const marker = (number) => `zq${((number * 7919) % 1009).toString().padStart(4, "0")}qz`;
  const numbers = Array.from({ length: 600 }, (_, number) => number);
  for (const number of numbers)
    await store.write([
      put(
        recordOf(
          `note-${marker(number)}`,
          marker(number),
          `{${marker(number)}itis|P} ${"and so on ".repeat(number % 40)}`,
        ),
      ),
    ]);
  await new Charts(store, lexicon).views.refresh();
  const left = () =>
    new Set(readdirSync(data).flatMap((name) => readFileSync(join(data, name), "latin1").match(/zq\d{4}qz/g) ?? []));
  expect(left().size).toBe(numbers.length);
  await Promise.all(numbers.filter((each) => each % 3).map((number) => store.deletePatient(marker(number))));
  expect([...left()].sort()).toEqual(
    numbers
      .filter((each) => each % 3 === 0)
      .map(marker)
      .sort(),
  );
  await store.close();
});
