import { fork, type ChildProcess } from "node:child_process";
import { availableParallelism, getPriority, setPriority } from "node:os";
import { join } from "node:path";
import type { Backend, DeviceChoice } from "../encoder/device";
import { SHIPPED_MODELS } from "../encoder/manifest";
import { maxBy } from "../note/collections";
import { badInput, ChartlineError } from "../note/errors";
import type { ExtractedNote, Note } from "../note/note";
import type { Readiness, Reply, Task } from "./inference-process";

export interface ExtractorOptions {
  /** A folder that `chartline train` wrote. */
  models?: string;
  device?: DeviceChoice;
  /** At most this many inference processes; one for each core by default, and up to 8 on a GPU. They start as work arrives. */
  processes?: number;
}

interface Waiting extends Task {
  /** Whether its reading has failed once. It is then read alone. */
  suspect: boolean;
  resolve(note: ExtractedNote): void;
  reject(error: Error): void;
}

interface Child {
  process: ChildProcess;
  ready: boolean;
  tasks: Map<number, Waiting>;
}

const ENTRY = join(__dirname, "../../dist/ingest/inference-process.js");
/** Notes in a process's hands: enough that it never waits for this one, and on a GPU enough to fill batches. */
const DEPTH = { cpu: 2, gpu: 24 };
/** Each takes some of the card's memory. */
const MOST_ON_A_GPU = 8;
/** Enough for queries to come first, and not so much that other programs starve ingestion. */
const NICENESS = 5;
/** A note's garbage dies young, which is cheap. Collecting in the background would only take another process's core. */
const COLLECTOR = ["--max-semi-space-size=32", "--single-threaded-gc", "--no-incremental-marking"];
/** After a process fails to start, those that run carry on alone for this long. */
const RESPAWN_MS = 30_000;

/** Reads notes in child processes, because inference blocks its thread and a native crash must not take the server. */
export class Extractor {
  readiness!: Readiness;
  /** Why no process can start, until one does. */
  fault: Error | undefined;
  private readonly children = new Set<Child>();
  private nextTry = 0;
  private lastId = 0;
  private readonly queue: Waiting[] = [];

  private constructor(private readonly options: ExtractorOptions) {}

  static async open(options: ExtractorOptions = {}): Promise<Extractor> {
    const extractor = new Extractor(options);
    extractor.readiness = await extractor.spawn(options.device ?? "auto");
    return extractor;
  }

  /** How many notes the processes can have in hand together. */
  get capacity(): number {
    return this.processes * this.depth;
  }

  extract(note: Note, dayFirst = false): Promise<ExtractedNote> {
    return new Promise((resolve, reject) => {
      this.queue.push({ id: ++this.lastId, note, dayFirst, suspect: false, resolve, reject });
      this.dispatch();
    });
  }

  close(): void {
    for (const task of [...this.queue.splice(0), ...[...this.children].flatMap(({ tasks }) => [...tasks.values()])])
      task.reject(new ChartlineError("UNAVAILABLE", "Chartline is shutting down."));
    for (const child of this.children) child.process.kill("SIGKILL");
    this.children.clear();
  }

  private get processes(): number {
    const most = this.readiness.device === "cpu" ? Infinity : MOST_ON_A_GPU;
    return this.options.processes ?? Math.min(availableParallelism(), most);
  }

  private get depth(): number {
    return this.readiness.device === "cpu" ? DEPTH.cpu : DEPTH.gpu;
  }

  private dispatch(): void {
    while (this.queue.length) {
      const child = maxBy(
        [...this.children].filter(({ ready }) => ready),
        ({ tasks }) => -tasks.size,
      );
      const starting = [...this.children].filter(({ ready }) => !ready).length;
      if (
        child?.tasks.size !== 0 &&
        this.children.size < this.processes &&
        starting < this.queue.length &&
        (!child || performance.now() > this.nextTry)
      ) {
        this.spawn({ device: this.readiness.device, precision: this.readiness.precision }).catch((error: Error) =>
          this.failToStart(error),
        );
      }
      if (!child) return;
      const isAlone = [this.queue[0], ...child.tasks.values()].some(({ suspect }) => suspect);
      if (child.tasks.size >= (isAlone ? 1 : this.depth)) return;
      const task = this.queue.shift()!;
      child.tasks.set(task.id, task);
      child.process.send({ id: task.id, note: task.note, dayFirst: task.dayFirst } satisfies Task);
    }
  }

  private failToStart(error: Error): void {
    this.nextTry = performance.now() + RESPAWN_MS;
    if (this.children.size) return;
    this.fault = error;
    for (const task of this.queue.splice(0)) task.reject(error);
  }

  private spawn(device: DeviceChoice | Backend): Promise<Readiness> {
    const env = { ...process.env, ORT_DISABLE_TELEMETRY: "1" };
    const child: Child = {
      process: fork(ENTRY, [this.options.models ?? SHIPPED_MODELS, JSON.stringify(device)], {
        env,
        execArgv: COLLECTOR,
        stdio: ["ignore", "ignore", "ignore", "ipc"],
      }),
      ready: false,
      tasks: new Map(),
    };
    this.children.add(child);
    if (child.process.pid) setPriority(child.process.pid, Math.min(getPriority() + NICENESS, 19));
    return new Promise((resolve, reject) => {
      const lose = (why: string): void => {
        if (!this.children.delete(child)) return;
        child.process.kill("SIGKILL");
        reject(new ChartlineError("UNAVAILABLE", why));
        if (child.ready) this.retry([...child.tasks.values()], "the inference process ended twice while reading it");
      };
      child.process.on("error", () => lose("The inference process could not be reached."));
      child.process.on("exit", (status, signal) =>
        lose(
          `The inference process for the device ${this.options.device ?? "auto"} ended as it started (${signal ?? status}).`,
        ),
      );
      child.process.on("message", (reply: Reply) => {
        if ("ready" in reply) {
          if (this.readiness && reply.ready.model !== this.readiness.model)
            return lose("The model's files have changed. Restart Chartline.");
          [child.ready, this.fault] = [true, undefined];
          resolve(reply.ready);
        } else if (reply.id === undefined) {
          return lose(reply.failure);
        } else {
          const task = child.tasks.get(reply.id);
          child.tasks.delete(reply.id);
          if ("note" in reply) task?.resolve(reply.note);
          else if (task) this.retry([task], reply.failure);
        }
        this.dispatch();
      });
    });
  }

  /** A neighbour or the device may have been at fault, so each note gets one more try, alone. */
  private retry(tasks: Waiting[], fault: string): void {
    if (tasks[0]?.suspect) tasks.shift()!.reject(badInput(fault));
    for (const task of tasks) task.suspect = true;
    this.queue.unshift(...tasks);
    this.dispatch();
  }
}
