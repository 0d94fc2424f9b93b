import { basename } from "node:path";
import type { ConceptEntry } from "../note/concept";
import { badInput } from "../note/errors";
import { csvRows } from "./csv";
import { plainName } from "./fields";
import { findSources } from "./find-sources";
import type { Source } from "./source";

type Cells = Record<string, string | undefined>;

const COLUMNS = {
  name: ["name", "commonname", "label", "term"],
  synonyms: ["synonyms", "synonym"],
  codes: ["codes", "code", "id", "drugbankid"],
  parents: ["parents", "parent", "subclassof"],
};

/** The domains whose concepts a note can name as an event. */
const DOMAINS = /^(Condition|Drug|Procedure|Measurement|Observation|Device)/;

async function* table(source: Source, keyColumns: string[], quoteChar?: string): AsyncGenerator<Cells> {
  let header: string[] | undefined;
  for await (const { cells, fault, number } of csvRows(source, { quoteChar })) {
    if (fault) throw badInput(`${source.path}, row ${number}: ${fault}`);
    if (header)
      yield Object.fromEntries(header.map((name, place) => [name, (cells[place] as string | undefined)?.trim()]));
    else if (cells.some((cell) => keyColumns.includes(plainName(cell)))) header = cells.map(plainName);
  }
  if (!header) throw badInput(`${source.path} is not a vocabulary: it has no column "${keyColumns[0]}".`);
}

async function* plainEntries(source: Source): AsyncGenerator<ConceptEntry> {
  for await (const row of table(source, COLUMNS.name)) {
    const cell = (field: keyof typeof COLUMNS): string => COLUMNS[field].map((name) => row[name]).find(Boolean) ?? "";
    const list = (field: keyof typeof COLUMNS): string[] =>
      cell(field)
        .split("|")
        .map((each) => each.trim())
        .filter(Boolean);
    if (cell("name"))
      yield { name: cell("name"), synonyms: list("synonyms"), codes: list("codes"), parents: list("parents") };
  }
}

async function ohdsiEntries(files: ReadonlyMap<string, Source>): Promise<Iterable<ConceptEntry>> {
  const concepts = new Map<string | undefined, ConceptEntry>();
  const rows = async function* (name: string, key: string): AsyncGenerator<Cells> {
    const source = files.get(name);
    if (!source) return;
    // Athena's files are tab-separated, and their quotation marks are plain text.
    const { value: head = "" } = (await source.again().text().next()) as { value?: string };
    yield* table(source, [key], head.split("\n", 1)[0].includes("\t") ? "\0" : undefined);
  };
  for await (const {
    conceptid: id,
    conceptname: name,
    domainid: domain = "Condition",
    vocabularyid,
    conceptcode,
    invalidreason,
  } of rows("concept", "conceptname")) {
    if (id && name && DOMAINS.test(domain) && !invalidreason)
      concepts.set(id, { name, synonyms: [], codes: [id, `${vocabularyid}:${conceptcode}`], parents: [] });
  }
  for await (const { conceptid, conceptsynonymname: name } of rows("conceptsynonym", "conceptsynonymname"))
    if (name) concepts.get(conceptid)?.synonyms.push(name);
  for await (const {
    ancestorconceptid: parent,
    descendantconceptid: child,
    minlevelsofseparation: levels = "1",
  } of rows("conceptancestor", "ancestorconceptid")) {
    if (Number(levels) <= 1 && parent !== child && concepts.has(parent)) concepts.get(child)?.parents.push(parent!);
  }
  return concepts.values();
}

/** Reads plain CSV vocabularies, and folders of OHDSI's CONCEPT, CONCEPT_SYNONYM and CONCEPT_ANCESTOR. */
export async function readVocabulary(paths: readonly string[]): Promise<ConceptEntry[]> {
  const sources = findSources(paths, {}).filter(({ format, path }) => /^[ct]sv$/.test(format) || paths.includes(path));
  if (paths.length && !sources.length) throw badInput(`There is no CSV file in ${paths.join(", ")}.`);
  const files = new Map(sources.map((source) => [plainName(basename(source.options.name)), source]));
  const entries = files.has("concept") ? [...(await ohdsiEntries(files))] : [];
  for (const source of sources) {
    // An OHDSI download has other tables too, which are not needed.
    const isOhdsi = files.has("concept") && (!paths.includes(source.path) || /^concept/i.test(basename(source.path)));
    if (!isOhdsi) for await (const entry of plainEntries(source)) entries.push(entry);
  }
  return entries;
}
