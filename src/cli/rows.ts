import Table from "cli-table3";
import { csvLine } from "../formats/csv-line";
import type { OutputFormat } from "./options";
import { jsonLine, print, printable } from "./terminal";

export type Row = Record<string, string | number | undefined>;

const WIDEST_CELL = 80;
const NO_RULES = Object.fromEntries(
  [
    "top",
    "top-mid",
    "top-left",
    "top-right",
    "bottom",
    "bottom-mid",
    "bottom-left",
    "bottom-right",
    "left",
    "left-mid",
    "mid",
    "mid-mid",
    "right",
    "right-mid",
    "middle",
  ].map((part) => [part, ""]),
);

export function table(rows: readonly Row[]): string {
  if (!rows.length) return "(none)\n";
  const lines = new Table({
    head: Object.keys(rows[0]).map((name) => name.toUpperCase()),
    chars: NO_RULES,
    style: { head: [], border: [], "padding-left": 0, "padding-right": 2 },
  });
  const cell = (value: Row[string] = ""): string =>
    printable(String(value).replace(/\s+/g, " ")).replace(new RegExp(`(?<=^.{${WIDEST_CELL}}).+`, "u"), "…");
  for (const row of rows) lines.push(Object.values(row).map(cell));
  return `${lines.toString().replace(/ +$/gm, "")}\n`;
}

export async function printRows(rows: readonly Row[], format: OutputFormat): Promise<void> {
  if (format !== "csv") return print(format === "json" ? jsonLine(rows, 2) : table(rows));
  const text = [...rows.slice(0, 1).map(Object.keys), ...rows.map(Object.values)].map(csvLine).join("");
  await print(process.stdout.isTTY ? printable(text) : text);
}
