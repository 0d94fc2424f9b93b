import type { Matrix } from "./matrix";

/** One window's text, with a row for each token. */
export interface ReadText {
  states: Matrix;
  tags: Matrix;
  context: Matrix;
  /** The states of markers that attend to this text and to each other. It may be called once. */
  markers(rows: readonly number[]): Promise<Matrix>;
}

/** Reads a window. The result never depends on what else is being read. */
export type Encoder = (rows: readonly number[]) => Promise<ReadText>;
