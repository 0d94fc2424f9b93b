import { once } from "node:events";
import { PassThrough } from "node:stream";
import Papa from "papaparse";
import { LIMITS } from "../note/limits";
import { tooLarge, type Source } from "./source";

export interface Row {
  cells: unknown[];
  /** As a spreadsheet would number it. */
  number: number;
  fault?: string;
}

export async function* csvRows(
  source: Source,
  config: Pick<Papa.ParseConfig, "delimiter" | "quoteChar"> = {},
): AsyncGenerator<Row> {
  const input = new PassThrough({ objectMode: true });
  let [rows, count, unparsed]: [Row[], number, number] = [[], 0, 0];
  const chunk = ({ data, errors }: Papa.ParseResult<string[]>): void => {
    const faults = new Set(errors.filter(({ type }) => type === "Quotes").map(({ row }) => row));
    for (const [index, cells] of data.entries())
      rows.push({
        cells,
        number: ++count,
        fault: faults.has(index)
          ? `a quotation mark is unclosed or not doubled, so ${cells.join().trim().split("\n").length} line(s) were taken for this row and none of them was read`
          : undefined,
      });
  };
  Papa.parse<string[]>(input, {
    ...config,
    delimitersToGuess: [",", ";", "\t", "|"],
    chunk,
    complete: () => undefined,
  });
  for await (const piece of source.text()) {
    const parsed = once(input, "data");
    input.write(piece);
    await parsed;
    unparsed = rows.length ? 0 : unparsed + piece.length;
    if (unparsed > LIMITS.recordBytes) throw tooLarge(`row ${count + 1}, which may have an unclosed quotation mark,`);
    yield* rows;
    rows = [];
  }
  await once(input.end(), "end");
  yield* rows;
}
