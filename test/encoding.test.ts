import fc from "fast-check";
import { MARKER_STRATEGIES, readManifest, ROW_WIDTH, SHIPPED_MODELS } from "../src/encoder/manifest";
import { WordTokenizer } from "../src/encoder/tokenizer";
import { linkCandidates } from "../src/extract/candidates";
import { place, readDocument } from "../src/extract/document";
import { markerName } from "../src/extract/markers";
import { bracketPair, planWindows } from "../src/extract/windows";
import { directExamples } from "../src/learn/direct-examples";
import { buildExamples } from "../src/learn/example";
import { labelled } from "./support/chartline";

const [tokenizer, settings] = [new WordTokenizer(SHIPPED_MODELS), readManifest(SHIPPED_MODELS)];

function read(markup) {
  const note = labelled("n", "p", "2022-03-20", markup);
  const document = readDocument(note.text, tokenizer);
  return { note, document, placed: place(document, note.mentions) };
}

const column = (rows, at) => rows.filter((_, index) => index % ROW_WIDTH === at);

test("each marker strategy names a mention as the paper does", () => {
  const { document, placed } = read("She had a {fever|P} on {Monday|DATE}.");
  expect(
    Object.fromEntries(
      MARKER_STRATEGIES.map((name) => [
        name,
        placed.map((each) => markerName(name, document, each).join("-")).join(" "),
      ]),
    ),
  ).toEqual({
    NONE: "ANY ANY",
    POS: "ANY-NOUN ANY-PROPN",
    DEFAULT: "EVENT TIMEX",
    EVENT: "PROBLEM TIMEX",
    EVENT_POS: "PROBLEM-NOUN TIMEX-PROPN",
    EVENT_TIMEX: "PROBLEM DATE",
    EVENT_TIMEX_POS: "PROBLEM-NOUN DATE-PROPN",
  });
});

test("a pair keeps V sentences inward and W outward", () => {
  const { document, placed } = read("One. Two. {Three|P}. Four. Five. Six. Seven. {Eight|P}. Nine. Ten.");
  const kept = (outerContext, innerContext) =>
    column(
      bracketPair(document, ...placed, { ...settings, markers: "NONE", outerContext, innerContext }).text,
      0,
    ).slice(1, -1);
  const ids = (text) => readDocument(text, tokenizer).tokens.map(([id]) => id);
  expect(kept(0, 0)).toEqual(ids("Three. Eight."));
  expect(kept(1, 1)).toEqual(ids("Two. Three. Four. Seven. Eight. Nine."));
});

test("the length limit never cuts a marker off", () => {
  const { document, placed } = read(`{fever|P} ${"and so on ".repeat(900)} {rash|P}`);
  const { text } = bracketPair(document, ...placed, settings);
  expect(text.length / ROW_WIDTH).toBeLessThanOrEqual(settings.maxTokens);
  expect(column(text, 4).filter(Boolean)).toHaveLength(4);
});

test("windows cover every token exactly once, within the limit", () => {
  const piece = fc.constantFrom(
    "fever",
    "thrombocytopenia",
    ". ",
    "\n",
    " ",
    "3/4",
    "😀",
    "x".repeat(300),
    "a b c d e f g h ".repeat(20),
  );
  const property = (pieces) => {
    const document = readDocument(pieces.join(""), tokenizer);
    let covered = 0;
    for (const { core, range } of planWindows(document, settings)) {
      expect(core[0]).toBe(covered);
      expect(range[0] <= core[0] && core[1] <= range[1] && range[1] - range[0] <= settings.maxTokens - 2).toBe(true);
      covered = core[1];
    }
    expect(covered).toBe(document.tokens.length);
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 60, size: "max" }), property), { seed: 4, numRuns: 100 });
});

test("candidate pairs grow linearly, even in one endless sentence", () => {
  const count = (repeats) => linkCandidates(read("{fever|P} {3/4|DATE} ".repeat(repeats)).placed).length;
  expect(count(1000) / count(100)).toBeLessThan(11);
});

test("flipping adds a role-swapped copy of a BEFORE link", () => {
  const { note } = read("{Heparin|R #a} and then {bleeding|P #b}.\n% a < b");
  const targets = (flip) =>
    buildExamples(note, { settings, tokenizer, flip, givenPairsOnly: true })[0].pairTargets.map(
      ([, relation]) => settings.relations[Math.log2(relation)],
    );
  expect(targets(false)).toEqual(["BEFORE"]);
  expect(targets(true)).toEqual(["BEFORE", "AFTER"]);
});

test("derived direct relations and phrase roles follow the paper's definition", () => {
  const { note, ...located } = read(
    "She had an episode of {syncope|P at:t} and a resection of the {tumor|P at:t} on {Monday|DATE #t}.",
  );
  const unmarked = { ...note, links: note.links.map((link) => ({ ...link, direct: undefined })) };
  expect(
    Object.fromEntries(directExamples(unmarked, located).map(({ pair, relation }) => [pair[0].words, relation])),
  ).toEqual({ syncope: "OVERLAP", tumor: undefined });
});
