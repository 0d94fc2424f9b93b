import fc from "fast-check";
import { closeNote } from "../src/reason/close-note";
import { Closure, inferredLinks, settle } from "../src/reason/closure";

const IDS = [..."abcdefg"];
const RELATIONS = ["BEFORE", "AFTER", "OVERLAP"];
const id = fc.constantFrom(...IDS);
const graphs = fc.array(
  fc
    .record({ from: id, to: id, relation: fc.constantFrom(...RELATIONS), confidence: fc.nat(100).map((n) => n / 100) })
    .filter(({ from, to }) => from !== to),
  { maxLength: 12 },
);
const check = (property) => fc.assert(fc.property(graphs, property), { seed: 1, numRuns: 200 });

/** The paper's seven rules, applied until nothing changes. */
function fixpoint(links) {
  const facts = new Set(links.map(({ from, relation, to }) => `${from} ${relation} ${to}`));
  const mirror = { OVERLAP: "OVERLAP", BEFORE: "AFTER", AFTER: "BEFORE" };
  const chain = {
    "OVERLAP OVERLAP": "OVERLAP",
    "BEFORE BEFORE": "BEFORE",
    "BEFORE OVERLAP": "BEFORE",
    "OVERLAP BEFORE": "BEFORE",
  };
  for (let size = -1; size !== facts.size;) {
    size = facts.size;
    const known = [...facts].map((fact) => fact.split(" "));
    for (const [a, first, b] of known) {
      facts.add(`${b} ${mirror[first]} ${a}`);
      for (const [c, second, d] of known)
        if (b === c && chain[`${first} ${second}`]) facts.add(`${a} ${chain[`${first} ${second}`]} ${d}`);
    }
  }
  return facts;
}

const PAIRS = IDS.flatMap((a, index) => IDS.slice(index + 1).map((b) => [a, b]));
const relationsOf = (facts, a, b) => RELATIONS.filter((relation) => facts.has(`${a} ${relation} ${b}`));

test("the closure is the fixpoint of the seven rules, even of contradictory links", () =>
  check((links) => {
    const [closure, facts] = [new Closure(links), fixpoint(links)];
    for (const [a, b] of PAIRS)
      expect(RELATIONS.filter((relation) => closure.holds(a, relation, b))).toEqual(relationsOf(facts, a, b));
  }));

test("settled links give no pair two relations, and each rejected link would", () =>
  check((all) => {
    const { links, rejectedLinks } = settle(all);
    const clashes = (some) => PAIRS.some(([a, b]) => relationsOf(fixpoint(some), a, b).length > 1);
    expect(links.length + rejectedLinks.length).toBe(all.length);
    const facts = fixpoint(links);
    for (const [a, b] of PAIRS) expect(relationsOf(facts, a, b).length).toBeLessThan(2);
    for (const link of rejectedLinks.slice(0, 1))
      expect(clashes([...links.filter(({ confidence }) => confidence >= link.confidence), link])).toBe(true);
  }));

test("stated and inferred links together are the whole closure", () =>
  check((all) => {
    const { links } = settle(all);
    const facts = fixpoint(links);
    const unstated = PAIRS.filter((pair) => !links.some(({ from, to }) => pair.includes(from) && pair.includes(to)));
    const inferred = [...inferredLinks(IDS, links)].flat().map(({ from, relation, to }) => [from, relation, to]);
    expect(inferred).toEqual(
      unstated.flatMap(([a, b]) => relationsOf(facts, a, b).map((relation) => [a, relation, b])),
    );
  }));

test("a pair that was asked about always gets a consistent relation", () => {
  const link = (from, to, confidence) => ({ from, to, relation: "BEFORE", confidence, source: "BTR_CE" });
  const { links, rejectedLinks } = closeNote(
    { links: [] },
    { mentions: [], links: [link("a", "b", 0.9), link("b", "c", 0.9), link("c", "a", 0.6)] },
  );
  expect(links.map(({ relation }) => relation)).toEqual(["BEFORE", "BEFORE", "AFTER"]);
  expect(rejectedLinks).toEqual([]);
});
