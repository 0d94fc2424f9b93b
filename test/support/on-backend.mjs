// Runs ONNX Runtime for a test, since it refuses jest's typed arrays: node on-backend.mjs TASK [INPUT]
import { InferenceSession } from "onnxruntime-node";
import { SHIPPED_MODELS } from "../../dist/encoder/manifest.js";
import { extract } from "../../dist/extract/extract.js";
import { loadModel } from "../../dist/extract/model.js";

const tasks = {
  /** The GPU's way of reading, on the CPU: each note alone, and then all at once. */
  async batches(texts) {
    const model = await loadModel(SHIPPED_MODELS, { device: "cpu", precision: "half" });
    const read = (text) => extract({ id: "n", patientId: "p", date: "2022-03-20", text }, model, { dayFirst: false });
    const alone = [];
    for (const text of texts) alone.push(await read(text));
    return { alone, together: await Promise.all(texts.map(read)) };
  },

  /** The graphs that WebGPU can take whole. */
  async whole(graphs) {
    const options = { executionProviders: ["webgpu"], extra: { session: { disable_cpu_ep_fallback: "1" } } };
    const taken = [];
    for (const graph of graphs)
      await InferenceSession.create(`${SHIPPED_MODELS}/${graph}`, options).then(
        (session) => (taken.push(graph), session.release()),
        () => undefined,
      );
    return taken;
  },
};

console.log(JSON.stringify(await tasks[process.argv[2]](JSON.parse(process.argv[3]))));
