import { join } from "node:path";
import { Vocabulary } from "../src/concepts/vocabulary";
import { readVocabulary } from "../src/formats/vocabulary";
import { chartOf, loadLexicon } from "./support/chart";
import { files } from "./support/chartline";

let lexicon;
beforeAll(async () => (lexicon = await loadLexicon()));
const finds = (term, words, vocabulary = lexicon) => vocabulary.name(words).keys.includes(vocabulary.keyOf(term));

test.each([
  ["heparin", "HEPARIN gtt"],
  ["thrombocytopenia", "severe thrombocytopenia"],
  ["severe thrombocytopenia", "thrombocytopenia"],
  ["thrombocytopenia", "heparin-induced thrombocytopenia"],
  ["warfarin", "Coumadin"],
  ["atrial fibrillation", "afib"],
  ["AKI", "acute kidney injury"],
  ["anticoagulant", "Eliquis"],
  ["seizure", "seizures"],
  ["UTI", "UTIs"],
  ["hemorrhage", "haemorrhage"],
  ["hip fracture", "fracture of the left hip"],
  ["head CT", "CT head"],
  ["vancomycin", "vanc/zosyn"],
  ["acetaminophen", "Acetaminophen 325 MG Oral Tablet"],
  ["thrombocytopenia", "moderate to severe thrombocytopenia"],
  ["heart failure", "acute on chronic heart failure"],
  ["fever", "post-op fever"],
  ["DVT", "DVT/PE"],
  ["heparin", "anticoagulation with heparin"],
  ["chronic kidney disease", "CKD stage 3"],
  ["zorblaxitis", "acute zorblaxitis"],
])("%s finds %s", (term, words) => expect(finds(term, words)).toBe(true));

test.each([
  ["heparin", "heparin antibody"],
  ["heparin", "heparin-induced thrombocytopenia"],
  ["heparin", "heparin allergy"],
  ["vancomycin", "vancomycin trough"],
  ["amoxicillin", "rash from amoxicillin"],
  ["hip fracture", "fracture"],
  ["potassium", "vitamin K"],
  ["heparin", "anti-heparin"],
  ["hepatitis A", "hepatitis B"],
  ["fall", "fall in platelets"],
  ["AIDS", "hearing aid"],
])("%s does not find %s", (term, words) => expect(finds(term, words)).toBe(false));

test("a note's own abbreviation outranks the lexicon's", () => {
  const { onsets } = chartOf(lexicon, [
    "2022-03-20",
    "Worry of {pleural effusion|P poss} (PE). {PE|P at:t} on {3/4|DATE #t}.",
  ]);
  expect([onsets("pleural effusion"), onsets("pulmonary embolism")]).toEqual([["2022-03-04"], []]);
});

test("a misspelling gets suggestions", () => expect(lexicon.suggest("heprin")).toContain("heparin"));

test("a user's CSV adds names, codes and parents", async () => {
  const root = files({
    "own.csv": "Name;Synonyms;Codes;Parents\r\nzorbamycin;Zorba|ZBM;X:1;antibiotic\r\nheparin;hep-o-matic;;\r\n",
  });
  const vocabulary = new Vocabulary(await readVocabulary(["lexicon", join(root, "own.csv")]));
  for (const [term, words] of [
    ["antibiotic", "Zorba"],
    ["x:1", "ZBM"],
    ["anticoagulant", "hep-o-matic"],
  ])
    expect(finds(term, words, vocabulary)).toBe(true);
  expect(vocabulary.version).not.toBe(lexicon.version);
});

test("OHDSI's files give synonyms, ancestors and concept ids", async () => {
  const table = (...rows) => rows.map((row) => `${row.join("\t")}\n`).join("");
  const root = files({
    "CONCEPT.csv": table(
      ["concept_id", "concept_name", "domain_id", "vocabulary_id", "concept_code"],
      [1, 'Glimmer "A" disease', "Condition", "V", "g"],
      [2, "Shine disorder", "Condition", "V", "s"],
    ),
    "CONCEPT_SYNONYM.csv": table(["concept_id", "concept_synonym_name", "language_concept_id"], [1, "glimmerosis", 0]),
    "CONCEPT_ANCESTOR.csv": table(
      ["ancestor_concept_id", "descendant_concept_id", "min_levels_of_separation"],
      [2, 1, 1],
    ),
    "DOMAIN.csv": table(["domain_id", "domain_name"]),
  });
  const vocabulary = new Vocabulary(await readVocabulary([root]));
  expect(finds("V:s", "glimmerosis", vocabulary)).toBe(true);
  expect(vocabulary.conceptId(vocabulary.keyOf("glimmerosis"))).toBe(1);
});
