import { buffer } from "node:stream/consumers";
import readWorkbook from "read-excel-file/node";
import { badInput } from "../../note/errors";
import { LIMITS } from "../../note/limits";
import { csvRows, type Row } from "../csv";
import { DATE_FIELDS, findColumns, isBlank, pickFields, plainName, REQUIRED_FIELDS, type Columns } from "../fields";
import { noteDate, showsDayFirst } from "../note-date";
import { Skipped, type RawRecord, type Reader, type ReadOptions, type Run } from "../reader";
import { tooLarge } from "../source";

type Rows = AsyncIterable<Row> | Iterable<Row>;

/** Titles and notes may stand above the header. */
const HEADER_DEPTH = 30;
const FLAGS = { id: "--id-column", patientId: "--patient-column", text: "--text-column" };

const missingFrom = (columns: Columns): (keyof typeof FLAGS)[] =>
  REQUIRED_FIELDS.filter((field) => !columns[field].length);

/** The rows below the header, with the header and its columns. */
async function* body(rows: Rows, options: ReadOptions): AsyncGenerator<Row & { header: string[]; columns: Columns }> {
  let [header, columns]: [string[] | undefined, Columns] = [undefined, findColumns([], options)];
  for await (const row of rows) {
    if (row.cells.every(isBlank)) continue;
    if (header) {
      if (row.cells.some((cell, place) => plainName(cell ?? "") !== header![place])) yield { ...row, header, columns };
      continue;
    }
    const found = findColumns(row.cells, options);
    if (missingFrom(found).length < missingFrom(columns).length) columns = found;
    if (row.number > HEADER_DEPTH) break;
    if (missingFrom(columns).length) continue;
    header = row.cells.map((cell) => plainName(cell ?? ""));
    const absent = Object.entries(options.columns ?? {}).find(
      ([field, name]) => name && !columns[field as keyof Columns].length,
    );
    if (absent) throw badInput(`there is no column named "${absent[1]}"`);
  }
  if (!header) {
    const missing = missingFrom(columns);
    throw badInput(
      `no header row has a column for ${missing.join(", ")}; name it with ${missing.map((field) => FLAGS[field]).join(", ")}, or set --delimiter`,
    );
  }
}

/** One date such as 25/3/2022 settles the order for its whole table. */
async function dateOrder(rows: Rows, options: ReadOptions): Promise<boolean | undefined> {
  for await (const { cells, columns } of body(rows, options)) {
    const shown = DATE_FIELDS.flatMap((field) => columns[field].flatMap((place) => showsDayFirst(cells[place]) ?? []));
    if (shown.length) return shown[0];
  }
  return undefined;
}

async function* records(
  rows: Rows,
  again: (() => Rows) | undefined,
  { options, notices }: Run,
  sheet = "",
): AsyncGenerator<RawRecord> {
  let { dayFirst } = options;
  for await (const { cells, number, fault, header, columns } of body(rows, options)) {
    const fields = pickFields(cells, columns);
    if (!columns.date.length)
      notices.add("A table has no date column, so its notes are undated. --date-column names one.");
    if (dayFirst === undefined && again && DATE_FIELDS.some((field) => /^\d\d?[/.-]/.test(String(fields[field]))))
      [dayFirst, again] = [await dateOrder(again(), options), undefined];
    const read = (): object => {
      if (fault) throw badInput(fault);
      if (cells.findLastIndex((cell) => !isBlank(cell)) >= header.length)
        throw badInput("it has more cells than the header; text with a delimiter in it must be quoted");
      if (!sheet && cells.length === columns.text[0] + 1 && header.findLastIndex(Boolean) >= cells.length)
        throw badInput("it ends inside its text; text with a line break in it must be quoted");
      if ([fields.id, fields.patientId].some((id) => /^\d([.,]\d+)?E\+\d+$/.test(String(id))))
        throw badInput("a spreadsheet has rounded its id; export the ids as text");
      if (String(cells[header.indexOf("iserror")]).trim() === "1") return new Skipped("it is marked as an error");
      return {
        ...fields,
        ...Object.fromEntries(DATE_FIELDS.map((field) => [field, noteDate(fields[field], dayFirst)])),
      };
    };
    yield { place: `${sheet}row ${number}`, dayFirst, read };
  }
}

export const readCsv: Reader = (source, run) => {
  const config = { delimiter: run.options.delimiter };
  return records(csvRows(source, config), source.isFile ? () => csvRows(source.again(), config) : undefined, run);
};

/** Reads every sheet that has the columns of notes. */
export const readXlsx: Reader = async function* (source, run) {
  const { options } = run;
  if ((source.options.size ?? 0) > LIMITS.recordBytes) throw tooLarge("a workbook, which is read whole,");
  const sheets = (await readWorkbook(await buffer(source.bytes()), { trim: false })).map(({ sheet, data }) => ({
    sheet,
    rows: data.map((cells, index): Row => ({ cells, number: index + 1 })),
  }));
  const holdsNotes = ({ rows }: (typeof sheets)[number]): boolean =>
    rows.slice(0, HEADER_DEPTH).some(({ cells }) => !missingFrom(findColumns(cells, options)).length);
  for (const each of sheets) {
    if (holdsNotes(each) || !sheets.some(holdsNotes))
      yield* records(each.rows, () => each.rows, run, `sheet ${each.sheet}, `);
    else if (each.rows.length)
      yield { place: `sheet ${each.sheet}`, read: () => new Skipped("it has no columns of notes") };
  }
};
