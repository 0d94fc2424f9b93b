import type { Tensor } from "onnxruntime-node";
import type { Encoder } from "./encoder";
import type { Graphs } from "./graphs";
import { ROW_WIDTH } from "./manifest";
import { integers, Matrix } from "./matrix";

const { port1: nowhere } = new MessageChannel();
nowhere.close();

/** Frees them now. A window leaves megabytes, which would keep the garbage collector busy. */
const discard = (tensors: Tensor[]): void =>
  nowhere.postMessage(
    undefined,
    tensors.map(({ data }) => (data as Float32Array<ArrayBuffer>).buffer),
  );

/**
 * For a CPU. One window to a call, since int8 takes its scales from the whole input. Markers attend to the keys and
 * values that the text left, so the text is read once.
 */
export async function singleEncoder(graphs: Graphs): Promise<Encoder> {
  const [text, markers] = [await graphs.open("text.int8"), await graphs.open("markers.int8")];
  return async (textRows) => {
    const { states, tags, context, ...memory } = await text.run({ rows: integers(textRows, ROW_WIDTH) });
    return {
      states: Matrix.of(states),
      tags: Matrix.of(tags),
      context: Matrix.of(context),
      async markers(rows) {
        const read = await markers.run({ rows: integers(rows, ROW_WIDTH), ...memory });
        discard(Object.values(memory));
        return Matrix.of(read.states);
      },
    };
  };
}
