import { join } from "node:path";
import { InferenceSession, Tensor } from "onnxruntime-node";
import type { Device } from "./device";
import { ROW_WIDTH } from "./manifest";

const GRAPHS = ["text", "markers", "mentions", "pairs"] as const;
type Graph = (typeof GRAPHS)[number];

/** Rows of equal width, end to end. */
export class Matrix {
  constructor(
    readonly data: Float32Array,
    readonly width: number,
  ) {}

  static of({ data, dims }: Tensor): Matrix {
    return new Matrix(data as Float32Array, dims[1]);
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

  toTensor(): Tensor {
    return new Tensor("float32", this.data, [this.height, this.width]);
  }
}

export interface ReadText {
  states: Matrix;
  tags: Matrix;
  context: Matrix;
  /** Every layer's keys and values, for the markers to attend to. */
  memory: Record<string, Tensor>;
}

export type MentionOutputs = Record<"attributes" | "subjects" | "objects", Matrix>;

const integers = (values: readonly number[], width: number): Tensor =>
  new Tensor("int32", Int32Array.from(values), [values.length / width, width]);

/**
 * The encoder and its heads. Each call holds one window of one note: int8 takes its scales from the whole input, so
 * batching would let a note's neighbours change its result.
 */
export class Network {
  /** Time spent inside ONNX Runtime, which benchmarks compare the whole with. */
  busyMs = 0;

  private constructor(
    private readonly sessions: Record<Graph, InferenceSession>,
    readonly device: Device,
  ) {}

  static async open(folder: string, device: Device): Promise<Network> {
    process.env.ORT_DISABLE_TELEMETRY = "1";
    const options: InferenceSession.SessionOptions = {
      executionProviders: [device],
      // One process for each core beats one process with many threads.
      intraOpNumThreads: 1,
      // No two windows have one length, so a memory plan would never be used twice.
      enableMemPattern: false,
      logSeverityLevel: 4,
    };
    const sessions = {} as Record<Graph, InferenceSession>;
    for (const graph of GRAPHS) {
      const file = join(folder, `${graph}.${device === "cpu" ? "int8" : "float"}.onnx`);
      sessions[graph] = await InferenceSession.create(file, options);
    }
    return new Network(sessions, device);
  }

  async text(rows: readonly number[]): Promise<ReadText> {
    const { states, tags, context, ...memory } = await this.run("text", { rows: integers(rows, ROW_WIDTH) });
    return { states: Matrix.of(states), tags: Matrix.of(tags), context: Matrix.of(context), memory };
  }

  async markers(rows: readonly number[], { memory }: ReadText): Promise<Matrix> {
    return Matrix.of((await this.run("markers", { rows: integers(rows, ROW_WIDTH), ...memory })).states);
  }

  async mentions(states: Matrix): Promise<MentionOutputs> {
    const { attributes, subjects, objects } = await this.run("mentions", { states: states.toTensor() });
    return { attributes: Matrix.of(attributes), subjects: Matrix.of(subjects), objects: Matrix.of(objects) };
  }

  async pairs(
    inputs: Record<"subjects" | "objects" | "context", Matrix>,
    rows: readonly number[],
    width: number,
  ): Promise<Matrix> {
    const [subjects, objects, context] = [inputs.subjects, inputs.objects, inputs.context].map((each) =>
      each.toTensor(),
    );
    return Matrix.of((await this.run("pairs", { subjects, objects, context, pairs: integers(rows, width) })).labels);
  }

  async close(): Promise<void> {
    for (const graph of GRAPHS) await this.sessions[graph].release();
  }

  private async run(graph: Graph, feeds: Record<string, Tensor>): Promise<InferenceSession.ReturnType> {
    const started = performance.now();
    const outputs = await this.sessions[graph].run(feeds);
    this.busyMs += performance.now() - started;
    return outputs;
  }
}
