import Papa from "papaparse";

/** A cell that a spreadsheet would run as a formula is written with a leading apostrophe. */
export const csvLine = (cells: readonly unknown[]): string =>
  `${Papa.unparse([cells], { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
