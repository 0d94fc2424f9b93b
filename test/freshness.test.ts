import fc from "fast-check";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Ingestor } from "../src/ingest/ingestor";
import { Charts } from "../src/query/charts";
import { Cohort } from "../src/query/cohort";
import { PostingList } from "../src/query/posting-list";
import { VERDICTS } from "../src/reason/cohort/rule";
import { Neo4jStore } from "../src/store/neo4j-store";
import { SqliteStore } from "../src/store/sqlite-store";
import { CHANGES_KEPT, FORMAT_VERSION } from "../src/store/store";
import { loadLexicon, resolved } from "./support/chart";
import { folder, STORES } from "./support/chartline";
import { cypher } from "./support/neo4j";
import { until } from "./support/processes";

const NOTES = {
  exposed: "{Heparin|R began:t} since {3/4|DATE #t}.",
  illAfter: "{Rash|P at:t} on {3/9|DATE #t}.",
  illBefore: "{Rash|P at:t} on {3/1|DATE #t}.",
  sameDay: "On {3/2|DATE #t}, {heparin|R #h at:t} and then a {rash|P #r at:t}.\n% h < r",
  undated: "{Heparin|R}. {Rash|P}.",
};
const DEFINITION = { exposure: ["heparin"], outcome: ["rash"] };
const PATIENTS = ["a", "b", "c"];

let lexicon;
beforeAll(async () => (lexicon = await loadLexicon()));

async function verdicts(charts, definition: object = DEFINITION) {
  const cohort = await Cohort.run(definition, charts);
  const pages = await Promise.all(VERDICTS.map((verdict) => cohort.members(verdict, {})));
  return {
    members: pages.map(({ nodes, totalCount }) => [
      totalCount,
      ...nodes.map((each) => `${each.patientId} ${each.reason}`),
    ]),
    attrition: await cohort.attrition(),
  };
}

test("a posting list finds its patients in whatever order they are asked for", () => {
  const numbers = fc.uniqueArray(fc.nat(400), { maxLength: 300, size: "max" });
  const property = (held, asked) => {
    const list = new PostingList(held.map((patient) => ({ patient, values: [patient] })));
    for (const patient of [...asked, ...asked.toSorted((a, b) => a - b), -1])
      expect(list.values[list.placeOf(patient)]).toBe(held.includes(patient) ? patient : undefined);
  };
  fc.assert(fc.property(numbers, numbers, property), { seed: 5, numRuns: 30 });
});

describe.each(STORES)("what a server keeps in memory from %s", (name, emptied) => {
  let open, stores, reader, writer, receivedAt;
  beforeEach(async () => {
    const { NEO4J_URI: uri, NEO4J_PASSWORD: password } = await emptied();
    const file = join(folder(), "store.db");
    open = async () => (uri ? Neo4jStore.open({ uri, password }) : new SqliteStore(file));
    stores = [await open(), await open()];
    [reader, writer] = stores.map((store) => new Charts(store, lexicon));
    receivedAt = 0;
  });
  afterEach(async () => {
    await writer.views.close();
    await Promise.all(stores.map((store) => store.close()));
  });

  const write = (id, patientId, markup, onWrite?) =>
    new Ingestor(writer.store, { readiness: { model: "m" }, extract: async (note) => note }, onWrite).ingest({
      note: { ...resolved(id, "2022-03-20", markup), patientId },
      dayFirst: false,
      receivedAt: ++receivedAt,
    });

  test("shows another server's write as soon as it is acknowledged, however busy the reader is", async () => {
    let isReading = true;
    const reading = (async () => {
      for (; isReading; await setImmediate()) await reader.get("a");
    })();
    const counts = [];
    for (let count = 1; count <= 30; count++) {
      await write(`n${count}`, "a", NOTES.exposed);
      counts.push((await reader.get("a")).view.notes.length);
    }
    await writer.deletePatient("a");
    const deleted = await reader.get("a");
    isReading = false;
    await reading;
    expect([counts, deleted]).toEqual([counts.map((_, index) => index + 1), undefined]);
  });

  test("gives the cohort that the charts themselves give, after any writes and deletions", async () => {
    const step = fc.record({
      patientId: fc.constantFrom(...PATIENTS),
      place: fc.nat(1),
      markup: fc.constantFrom(undefined, ...Object.values(NOTES)),
      writerRefreshes: fc.boolean(),
    });
    const property = async (steps) => {
      for (const { patientId, place, markup, writerRefreshes } of steps) {
        const id = `${patientId}${place}`;
        await (markup ? write(id, patientId, markup) : writer.deleteNote(id));
        if (writerRefreshes) await writer.views.refresh();
        const found = await verdicts(reader);
        expect(found).toEqual(
          await verdicts(new Charts(writer.store, lexicon), { ...DEFINITION, patientIds: PATIENTS }),
        );
      }
    };
    await fc.assert(fc.asyncProperty(fc.array(step, { maxLength: 8 }), property), { seed: 3, numRuns: 12 });
  });

  test("is dropped once the log no longer goes back to it", async () => {
    await write("n", "a", NOTES.exposed);
    await Promise.all([reader.get("a"), verdicts(reader)]);
    const { revision } = reader.watcher;
    await write("m", "a", NOTES.illAfter);
    expect((await writer.store.changesSince(revision)).patientIds).toEqual(["a"]);
    await write("other", "b", NOTES.illAfter);
    const [view] = await writer.views.build(["b"]);
    for (let count = 0; count < CHANGES_KEPT; count++) await writer.store.saveViews([{ ...view, version: `${count}` }]);
    expect((await writer.store.changesSince(revision)).patientIds).toBeUndefined();
    expect((await reader.get("a")).view.notes).toHaveLength(2);
    expect((await verdicts(reader)).members[0]).toEqual([1, "a MEETS_DEFINITION"]);
  });

  /** Lets another server act just before the reader's next call of a store's method. */
  function interrupt(method, act) {
    const real = reader.store[method].bind(reader.store);
    const spy = jest.spyOn(reader.store, method);
    if (method === "saveViews") return spy.mockImplementationOnce((views) => act().then(() => real(views)));
    spy.mockImplementationOnce(async function* (...values) {
      await act();
      yield* real(...values);
    });
  }

  test("a cohort counts a patient whose view is overtaken as it is built", async () => {
    await write("n", "a", NOTES.sameDay);
    interrupt("saveViews", () => write("m", "a", "{Gout|P}."));
    const { members, attrition } = await verdicts(reader);
    expect([members, attrition.map(({ remaining }) => remaining)]).toEqual([
      [[1, "a MEETS_DEFINITION"], [0], [0]],
      [1, 1, 1, 1],
    ]);
  });

  test("a cohort counts a patient who loses an unrelated note as the index is read", async () => {
    await Promise.all([write("n", "a", NOTES.sameDay), write("m", "a", "{Gout|P}.")]);
    interrupt("postings", () => writer.deleteNote("m"));
    expect((await verdicts(reader)).members[0]).toEqual([1, "a MEETS_DEFINITION"]);
  });

  test("a view that was being built does not bring a deleted patient's id back into the log", async () => {
    await write("n", "a", NOTES.exposed);
    const built = await reader.views.build(["a"]);
    await writer.deletePatient("a");
    const { revision } = await writer.store.changesSince("");
    await reader.store.saveViews(built);
    expect(await writer.store.changesSince(revision)).toEqual({ revision, patientIds: [] });
  });

  test("a patient's view is built while other patients' notes are still coming", async () => {
    const onWrite = (patientId) => writer.views.afterWriting(patientId);
    await write("n", "a", NOTES.exposed, onWrite);
    await until(async () => {
      await write("m", "b", `${NOTES.illAfter} ${receivedAt}`, onWrite);
      return (await writer.store.view("a", writer.views.version)).view;
    });
    expect(await writer.store.stalePatients(writer.views.version, 9)).toEqual(["b"]);
  });

  if (name === "Neo4j")
    test("a graph of format 1, which has no log, opens whole", async () => {
      await write("n", "a", NOTES.sameDay);
      await cypher("MATCH (change:ChartlineChange) DELETE change");
      await cypher("MATCH (store:Chartline) SET store = {id: 'store', format: 1, indexRevision: 'x'}");
      stores.push(await open());
      expect((await verdicts(new Charts(stores[2], lexicon))).members[0]).toEqual([1, "a MEETS_DEFINITION"]);
      expect(await cypher("MATCH (store:Chartline) RETURN store.format AS format")).toEqual([
        { format: FORMAT_VERSION },
      ]);
    });
});
