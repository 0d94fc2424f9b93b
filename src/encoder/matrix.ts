import { Tensor } from "onnxruntime-node";

/** Rows of equal width, end to end. */
export class Matrix {
  constructor(
    readonly data: Float32Array,
    readonly width: number,
  ) {}

  static of({ data, dims }: Tensor): Matrix {
    return new Matrix(data as Float32Array, dims.at(-1)!);
  }

  /** Lays the pieces end to end, and cuts the result into rows. */
  static join(pieces: readonly Float32Array[], width: number): Matrix {
    const data = new Float32Array(pieces.reduce((length, piece) => length + piece.length, 0));
    pieces.reduce((at, piece) => (data.set(piece, at), at + piece.length), 0);
    return new Matrix(data, width);
  }

  get height(): number {
    return this.data.length / this.width;
  }

  rows(start: number, end = start + 1): Float32Array {
    return this.data.subarray(start * this.width, end * this.width);
  }

  copy(start: number, end = this.height): Matrix {
    return new Matrix(this.rows(start, end).slice(), this.width);
  }

  toTensor(): Tensor {
    return new Tensor("float32", this.data, [this.height, this.width]);
  }
}

export const integers = (values: readonly number[], width: number): Tensor =>
  new Tensor("int32", Int32Array.from(values), [values.length / width, width]);
