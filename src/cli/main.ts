#!/usr/bin/env node
import { Command, Option } from "commander";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../note/errors";
import * as flags from "./options";
import { PACKAGE } from "./paths";
import { say } from "./terminal";

const { version } = JSON.parse(readFileSync(join(PACKAGE, "package.json"), "utf8")) as { version: string };
const program = new Command("chartline")
  .description("Reads clinical notes, and answers when things happened.")
  .version(version)
  .showHelpAfterError("Add --help to see how it is used.");
flags.examples(program, "chartline demo", "chartline ingest notes.csv && chartline serve");

/** A command's code is loaded only when it runs, so that each starts quickly. */
function command(
  name: string,
  description: string,
  groups: ((command: Command) => Command)[],
  ...examples: string[]
): Command {
  const added = groups.reduce((each, add) => add(each), program.command(name).description(description));
  return flags
    .examples(added, ...examples.map((example) => `chartline ${name} ${example}`.trim()))
    .action(async (...values: unknown[]) => {
      const { run } = (await import(`./commands/${name}.js`)) as { run: (...values: unknown[]) => Promise<void> };
      await run(...values);
    });
}

const { withStore, withModel, withInput, withOutput, withServer, withDateOrder, integer, repeated } = flags;

command(
  "demo",
  "Load sample patients into a store of their own, and serve them",
  [withServer, withModel],
  "",
  "--port 8080",
).option("--data <dir>", "the demo's data folder", ".chartline/demo");

command(
  "serve",
  "Serve GraphQL and the timeline page",
  [withServer, withStore, withModel, withDateOrder],
  "--port 4000 --data ./store",
);

command(
  "ingest",
  "Read notes and store them",
  [withInput, withStore, withModel],
  "notes.csv.gz fhir-export/",
  "export.xlsx --text-column Body --patient-column MRN",
  "- < notes.jsonl",
);

command(
  "extract",
  "Print each note with its mentions and links as a JSON line, and store nothing",
  [withInput, withModel],
  "note.txt --date 2022-03-20",
);

command("timeline", "Print a patient's timeline", [withStore, withOutput], "p1", "p1 --before heparin --format csv")
  .argument("<patient>", "the patient's id")
  .addOption(new Option("--before <term>", "only what began before this did").conflicts("after"))
  .option("--after <term>", "only what began after it")
  .option("--all", "include what was denied, suspected, planned or a relative's");

command(
  "cohort",
  "Find who was exposed before they fell ill",
  [withStore, withOutput],
  "examples/suspected-hit.json",
  "--exposure heparin --outcome thrombocytopenia --min-days 5 --max-days 14",
)
  .argument("[definition]", "a JSON file")
  .option("--exposure <term>", "may be repeated", repeated)
  .option("--outcome <term>", "may be repeated", repeated)
  .option("--min-days <n>", "the least days from exposure to outcome", integer(0))
  .option("--max-days <n>", "the most", integer(0))
  .option("--all", "list excluded patients too");

command(
  "export",
  "Write stored notes in another format",
  [withStore],
  "omop-note-nlp --out note_nlp.csv",
  "omop-cohort --cohort hit.json",
  "brat --out review/",
  "notes --corrected",
)
  .addArgument(program.createArgument("<format>").choices(["notes", "brat", "i2b2", "omop-note-nlp", "omop-cohort"]))
  .option("--out <path>", "a file, or a folder for brat and i2b2 (default: standard output)")
  .option("--patient <id>", "only this patient's notes")
  .option("--corrected", "only notes that a reviewer has corrected, to train on")
  .option("--cohort <file>", "the definition, for omop-cohort")
  .option("--cohort-id <n>", "its cohort_definition_id", integer(0), 1);

command("delete", "Delete notes or patients, and all that was derived", [withStore], "--patient p1 p2")
  .option("--note <id...>", "notes to delete")
  .option("--patient <id...>", "patients to delete");

command(
  "backup",
  "Write every note, with its extraction and corrections, to one file",
  [withStore],
  "backup.jsonl.gz",
).argument("<file>");
command("restore", "Load a backup into either kind of store", [withStore], "backup.jsonl.gz").argument("<file>");
command(
  "reextract",
  "Read again the notes that another model read",
  [withStore, withModel],
  "--models ./my-model",
).option("--all", "those that this model read, too");
command(
  "worker",
  "Read notes from the queue at REDIS_URL, and store them in Neo4j",
  [withStore, withModel],
  "--processes 8",
);

command("train", "Fit a model to labelled notes", [], "my-corpus/ --out my-model", "i2b2/train --paper --out btr-ce")
  .argument("<corpus...>", "i2b2 XML, brat, TimeML, note-format or markup files and folders")
  .requiredOption("--out <dir>", "where to write the model")
  .option("--dev <path>", "held-out notes that tune each relation's bias; may be repeated", repeated)
  .option("--coarse <path>", "a corpus with other span conventions and sparse links; may be repeated", repeated)
  .option("--pairs-only <path>", "a corpus that teaches only its links' labels; may be repeated", repeated)
  .option("--encoder <name>", "a BERT-family model's hub name or folder", "sentence-transformers/all-MiniLM-L12-v2")
  .option("--layout <layout>", "packed or per-pair", "packed")
  .option("--markers <strategy>", "NONE, POS, DEFAULT, EVENT, EVENT_POS, EVENT_TIMEX or EVENT_TIMEX_POS", "EVENT")
  .option("--outer-context <n>", "W: sentences added outward", integer(0), 2)
  .option("--inner-context <n>", "V: sentences kept between two mentions", integer(0), 2)
  .option("--max-tokens <n>", "in one window", integer(64, 512), 256)
  .option("--epochs <n>", "passes over the corpus", integer(1), 9)
  .option("--learning-rate <rate>", "of the encoder", "2e-4")
  .option("--batch-tokens <n>", "in one step", integer(1), 1000)
  .option("--seed <n>", "of all that is random", integer(0), 1)
  .option("--no-flip", "add no role-swapped copy of BEFORE links")
  .option("--no-augment", "swap no drugs, problems or dates")
  .option("--given-pairs-only", "learn to label given pairs, but not to choose them")
  .addOption(
    new Option("--paper", "the published BTR-CE configuration").implies({
      encoder: "google-bert/bert-base-uncased",
      layout: "per-pair",
      maxTokens: 512,
      epochs: 20,
      learningRate: "2e-5",
      batchExamples: 16,
      augment: false,
      givenPairsOnly: true,
    }),
  );

command(
  "evaluate",
  "Score a model on labelled notes, beside the baselines",
  [withModel, withOutput],
  "models/corpus/test",
).argument("<corpus...>", "labelled files and folders");

// GraphQL.js makes slow checks of its own unless told otherwise.
process.env.NODE_ENV ??= "production";
// Files that hold notes are for their owner alone.
process.umask(0o077);
// A reader such as `head` may stop early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));
program.parseAsync().catch((error: unknown) => {
  say(`chartline: ${messageOf(error)}`);
  process.exit(1);
});
