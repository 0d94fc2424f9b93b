import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseMarkup } from "../../src/formats/markup";
import { emptyNeo4j } from "./neo4j";
import { start } from "./processes";
import { has } from "./tools";

export const MAIN = "dist/cli/main.js";
export const TOKEN = "a-token-that-may-write";
export const DEMO = "examples/patients.jsonl";

export const folder = () => mkdtempSync(join(process.env.TEST_FOLDER, "t-"));

/** Writes files into a new folder, and returns its path. */
export function files(contents) {
  const root = folder();
  for (const [name, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

export const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");
export const parseLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
export const notesFile = (notes) => join(files({ "notes.jsonl": jsonLines(notes) }), "notes.jsonl");

export const launch = (args, env?) => start(process.execPath, [MAIN, ...args], env);

export function chartline(args, env?, input = "") {
  const run = launch(args, env);
  run.child.stdin.end(input);
  return run.ended;
}

/** Each store's name, with the environment that selects an empty one. */
export const STORES = [["SQLite", async () => ({})], ...(has("Neo4j") ? [["Neo4j", emptyNeo4j]] : [])];

export async function serve({ env = {}, data = folder(), args = [], command = "serve" } = {}) {
  const run = launch([command, "--port", "0", "--data", data, ...args], { CHARTLINE_TOKEN: TOKEN, ...env });
  const [link, url] = await run.printed(/(?<=is ready: )(\S+)\/\S*(?=\n)/);
  const post = (query, variables?, token = TOKEN) =>
    fetch(`${url}/graphql`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${token}` },
      body: JSON.stringify({ query, variables }),
    });
  const ask = async (query, variables?) => {
    const { data, errors } = await (await post(query, variables)).json();
    if (errors) throw Object.assign(new Error(errors[0].message), errors[0].extensions);
    return data;
  };
  const ingest = async (notes) =>
    (await ask("mutation ($notes: [NoteInput!]!) { ingestNotes(notes: $notes) { noteId status message } }", { notes }))
      .ingestNotes;
  const patient = async (id, fields) =>
    (await ask(`query ($id: ID!) { patient(id: $id) { ${fields} } }`, { id })).patient;
  return { run, stop: run.stop, link, url, data, post, ask, ingest, patient };
}

/** A note from the corpus's markup, as a model that made no mistake would read it. */
export const labelled = (id, patientId, date, markup) => ({
  ...parseMarkup(`${id} ${date ?? ""}\n${markup}`),
  patientId,
  rejectedLinks: [],
});

/** Distinct notes, each long enough that ingestion can be caught at work. */
export const manyNotes = (count, patients = count) =>
  Array.from({ length: count }, (_, index) => ({
    id: `n${index}`,
    patientId: `p${index % patients}`,
    date: "2022-03-20",
    text: `Note ${index}. ${"Heparin was started on 3/4. Thrombocytopenia appeared six days later. No bleeding. ".repeat(3)}`,
  }));
