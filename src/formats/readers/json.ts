import { badInput } from "../../note/errors";
import { DATE_FIELDS, findColumns, pickFields } from "../fields";
import { jsonValues } from "../json-values";
import { noteDate } from "../note-date";
import type { RawRecord, Reader, ReadOptions } from "../reader";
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

/** Native notes and FHIR resources, told apart by what each value holds. */
export const readJson: Reader = async function* (source, run) {
  // A later resource may replace an earlier one, and a pipe cannot be read ahead.
  const held: [place: string, resource: Resource][] = [];
  for await (const { place, value } of jsonValues(source)) {
    if (!isResource(value)) {
      const { notes } = (value ?? {}) as { notes?: unknown };
      const listed = Array.isArray(notes) && !("text" in (value as object));
      yield* (listed ? (notes as unknown[]) : [value]).map((each, index): RawRecord => ({
        place: listed ? `${place}, note ${index + 1}` : place,
        read: () => nativeNote(each, run.options),
      }));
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
