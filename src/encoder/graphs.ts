import { join } from "node:path";
import { InferenceSession, type Tensor } from "onnxruntime-node";
import type { Device } from "./device";

export interface Graph {
  inputs: InferenceSession["inputMetadata"];
  run(feeds: Record<string, Tensor>): Promise<InferenceSession.ReturnType>;
}

/** The ONNX graphs of one model that are open on one device. */
export class Graphs {
  /** Time spent inside ONNX Runtime, which benchmarks compare the whole with. */
  busyMs = 0;
  private readonly sessions: InferenceSession[] = [];

  constructor(
    private readonly folder: string,
    private readonly device: Device,
  ) {}

  async open(name: string): Promise<Graph> {
    process.env.ORT_DISABLE_TELEMETRY = "1";
    const session = await InferenceSession.create(join(this.folder, `${name}.onnx`), {
      executionProviders: [this.device],
      // One process for each core beats one process with many threads.
      intraOpNumThreads: 1,
      // Inputs vary too much in size for a memory plan to be used again.
      enableMemPattern: false,
      logSeverityLevel: 4,
    });
    this.sessions.push(session);
    const run: Graph["run"] = async (feeds) => {
      const started = performance.now();
      const outputs = await session.run(feeds);
      this.busyMs += performance.now() - started;
      return outputs;
    };
    return { inputs: session.inputMetadata, run };
  }

  async close(): Promise<void> {
    for (const session of this.sessions.splice(0)) await session.release();
  }
}
