import { NOTE_FIELDS, type NoteField, type ReadOptions } from "./reader";

/** The native names, then those of OMOP NOTE, MIMIC-IV and MIMIC-III. Of several in one record, the first with a value wins. */
const NAMES: Record<NoteField, string[]> = {
  id: ["id", "note_id", "row_id", "document_id"],
  patientId: ["patient_id", "person_id", "subject_id", "mrn", "patient"],
  text: ["text", "note_text", "note"],
  date: ["date", "note_datetime", "note_date", "charttime", "chartdate"],
  type: ["type", "note_type", "category", "note_title"],
  admission: ["admission", "admission_date", "admittime"],
  discharge: ["discharge", "discharge_date", "dischtime"],
};

export const DATE_FIELDS = ["date", "admission", "discharge"] as const;
export const REQUIRED_FIELDS = ["id", "patientId", "text"] as const;

/** Where each field may be found among some headers or keys. */
export type Columns = Record<NoteField, number[]>;

export const plainName = (name: unknown): string =>
  String(name)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

export function findColumns(headers: readonly unknown[], { columns = {} }: ReadOptions): Columns {
  const plain = headers.map(plainName);
  const places = (field: NoteField): number[] =>
    (columns[field] ? [columns[field]] : NAMES[field])
      .map((name) => plain.indexOf(plainName(name)))
      .filter((place) => place >= 0);
  // A missing id must not be made up from another id column.
  const isRequired = (field: NoteField): boolean => (REQUIRED_FIELDS as readonly string[]).includes(field);
  return Object.fromEntries(
    NOTE_FIELDS.map((field) => [field, places(field).slice(0, isRequired(field) ? 1 : undefined)]),
  ) as Columns;
}

export const isBlank = (cell: unknown): boolean => cell == null || (typeof cell === "string" && !cell.trim());

export function pickFields(cells: readonly unknown[], columns: Columns): Record<NoteField, unknown> {
  const pick = (field: NoteField): unknown => {
    const value = columns[field].map((place) => cells[place]).find((cell) => !isBlank(cell));
    if (field === "type" && typeof value !== "string") return typeof value === "number" ? String(value) : undefined;
    return typeof value === "string" && field !== "text" ? value.trim() : value;
  };
  return Object.fromEntries(NOTE_FIELDS.map((field) => [field, pick(field)])) as Record<NoteField, unknown>;
}
