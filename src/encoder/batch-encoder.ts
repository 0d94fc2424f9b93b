import { Tensor, type InferenceSession } from "onnxruntime-node";
import { batcher } from "../note/batcher";
import { obtain } from "../note/collections";
import type { Encoder, ReadText } from "./encoder";
import type { Graph } from "./graphs";
import { ROW_WIDTH } from "./manifest";
import { Matrix } from "./matrix";

interface Window {
  /** The text's rows, and then any markers'. */
  rows: readonly number[];
  textLength: number;
}

type Outputs = Omit<ReadText, "markers">;

/** Few, so that batches fill. The last holds a full window with its markers. */
const LENGTHS = [32, 64, 128, 320];
const LONGER_STEP = 128;

const paddedLength = (length: number): number =>
  LENGTHS.find((each) => each >= length) ?? Math.ceil(length / LONGER_STEP) * LONGER_STEP;

async function readBatch(graph: Graph, windows: Window[], size: number, length: number): Promise<Outputs[]> {
  const rows = new Int32Array(size * length * ROW_WIDTH);
  const reach = new Float32Array(size * length).fill(1);
  for (const [place, window] of windows.entries()) {
    const [start, used] = [place * length, window.rows.length / ROW_WIDTH];
    rows.set(window.rows, start * ROW_WIDTH);
    reach.fill(used, start, start + used).fill(window.textLength, start, start + window.textLength);
  }
  const outputs = await graph.run({
    rows: new Tensor("int32", rows, [size, length, ROW_WIDTH]),
    reach: new Tensor("float32", reach, [size, 1, length, 1]),
    places: new Tensor("float32", Float32Array.from(Array(length).keys()), [length]),
  });
  return windows.map((window, place) => {
    const own = (name: keyof Outputs): Matrix =>
      Matrix.of(outputs[name]).copy(place * length, place * length + window.rows.length / ROW_WIDTH);
    return { states: own("states"), tags: own("tags"), context: own("context") };
  });
}

/**
 * For a GPU. Windows of any notes share a call. A window's own length fixes the shape of its batch, full or not, so
 * its neighbours cannot change even the rounding. Markers are read with their text again, which costs a card less than
 * moving every layer's keys and values would.
 */
export function batchEncoder(graph: Graph): Encoder {
  const size = (graph.inputs[0] as InferenceSession.TensorValueMetadata).shape[0] as number;
  const lanes = new Map<number, (window: Window) => Promise<Outputs>>();
  const read = (window: Window): Promise<Outputs> => {
    const length = paddedLength(window.rows.length / ROW_WIDTH);
    return obtain(lanes, length, () => batcher((windows) => readBatch(graph, windows, size, length), size))(window);
  };
  return async (text) => {
    const textLength = text.length / ROW_WIDTH;
    return {
      ...(await read({ rows: text, textLength })),
      markers: async (rows) => (await read({ rows: [...text, ...rows], textLength })).states.copy(textLength),
    };
  };
}
