import { badInput } from "../../note/errors";
import { DATE_FIELDS, findColumns, pickFields } from "../fields";
import { jsonValues } from "../json-values";
import { noteDate } from "../note-date";
import type { Reader, ReadOptions } from "../reader";
import { FhirExport, isResource, resourcesIn, type Resource } from "./fhir";

function nativeNote(value: unknown, options: ReadOptions): object {
  if (value === undefined) throw badInput("it is not valid JSON; a JSON Lines file holds one whole note on each line");
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw badInput("it is not an object with id, patientId and text");
  const fields = pickFields(Object.values(value), findColumns(Object.keys(value), options));
  return {
    ...value,
    ...fields,
    ...Object.fromEntries(DATE_FIELDS.map((field) => [field, noteDate(fields[field], options.dayFirst)])),
  };
}

/** A line may hold a whole array of notes, bare or under the key "notes". */
function listIn(value: unknown): unknown[] | undefined {
  const { notes = value, text } = (value ?? {}) as { notes?: unknown; text?: unknown };
  return Array.isArray(notes) && notes.length && text === undefined ? notes : undefined;
}

/** Native notes and FHIR resources, told apart by what each value holds. */
export const readJson: Reader = async function* (source, run) {
  // A later resource may replace an earlier one, and a pipe cannot be read ahead.
  const held: [place: string, resource: Resource][] = [];
  for await (const { place, value } of jsonValues(source)) {
    if (!isResource(value)) {
      const notes = listIn(value);
      if (!notes) yield { place, read: () => nativeNote(value, run.options) };
      for (const [index, each] of notes?.entries() ?? [])
        yield { place: `${place}, note ${index + 1}`, read: () => nativeNote(each, run.options) };
      continue;
    }
    const fhir = await FhirExport.of(run);
    for (const resource of resourcesIn(value)) {
      if (source.isFile) yield* fhir.records(resource, place);
      else held.push([place, fhir.learn(resource)]);
    }
  }
  for (const [place, resource] of held) yield* (await FhirExport.of(run)).records(resource, place);
};
