import { batchEncoder } from "./batch-encoder";
import type { Backend } from "./device";
import type { Encoder } from "./encoder";
import { Graphs, type Graph } from "./graphs";
import { integers, Matrix } from "./matrix";
import { singleEncoder } from "./single-encoder";

export type MentionOutputs = Record<"attributes" | "subjects" | "objects", Matrix>;

/** The encoder and its heads. A call to a head holds one note's rows alone. */
export class Network {
  private constructor(
    readonly backend: Backend,
    readonly graphs: Graphs,
    readonly text: Encoder,
    private readonly heads: Record<"mentions" | "pairs", Graph>,
  ) {}

  static async open(folder: string, backend: Backend): Promise<Network> {
    const [graphs, { precision }] = [new Graphs(folder, backend.device), backend];
    const head = (name: string): Promise<Graph> => graphs.open(`${name}.${precision === "int8" ? "int8" : "float"}`);
    const encoder =
      precision === "int8" ? await singleEncoder(graphs) : batchEncoder(await graphs.open(`windows.${precision}`));
    return new Network(backend, graphs, encoder, { mentions: await head("mentions"), pairs: await head("pairs") });
  }

  /** On a CPU a batch's activations should stay in the cache; on a GPU it is the calls that cost. */
  get pairsToACall(): number {
    return this.backend.device === "cpu" ? 128 : 4096;
  }

  async mentions(states: Matrix): Promise<MentionOutputs> {
    const { attributes, subjects, objects } = await this.heads.mentions.run({ states: states.toTensor() });
    return { attributes: Matrix.of(attributes), subjects: Matrix.of(subjects), objects: Matrix.of(objects) };
  }

  async pairs(
    { subjects, objects, context }: Record<"subjects" | "objects" | "context", Matrix>,
    rows: readonly number[],
    width: number,
  ): Promise<Matrix> {
    const { labels } = await this.heads.pairs.run({
      subjects: subjects.toTensor(),
      objects: objects.toTensor(),
      context: context.toTensor(),
      pairs: integers(rows, width),
    });
    return Matrix.of(labels);
  }
}
