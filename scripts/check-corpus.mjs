// Checks the spans, references, cycles and dates of labelled notes: the files named, or else the whole corpus.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { markupBlocks, parseMarkup } from "../dist/formats/markup.js";
import { labelFaults } from "../dist/learn/check-labels.js";
import { parseNote } from "../dist/note/parse-note.js";

const CORPUS = "models/corpus";
const named = process.argv.slice(2);
const files = named.length ? named : readdirSync(CORPUS, { recursive: true }).map((name) => join(CORPUS, name));

function faultsOf(block) {
  try {
    return labelFaults(parseNote(parseMarkup(block)));
  } catch (error) {
    return [error.message];
  }
}

let [notes, faults] = [0, 0];
for (const file of files.filter((name) => name.endsWith(".notes"))) {
  for (const block of markupBlocks(readFileSync(file, "utf8"))) {
    notes++;
    for (const fault of faultsOf(block)) {
      faults++;
      console.log(`${file}, ${block.split(/\s/, 1)}: ${fault}`);
    }
  }
}
console.log(`${notes} notes, ${faults} faults`);
process.exitCode = faults ? 1 : 0;
