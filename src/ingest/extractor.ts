import { fork, type ChildProcess } from "node:child_process";
import { availableParallelism, getPriority, setPriority } from "node:os";
import { join } from "node:path";
import type { DeviceChoice } from "../encoder/device";
import { SHIPPED_MODELS } from "../encoder/manifest";
import { maxBy } from "../note/collections";
import { badInput, ChartlineError } from "../note/errors";
import type { ExtractedNote, Note } from "../note/note";
import type { Readiness, Reply, Task } from "./inference-process";

export interface ExtractorOptions {
  /** A folder that `chartline train` wrote. */
  models?: string;
  device?: DeviceChoice;
  /** At most this many inference processes; one for each core by default. They start as work arrives. */
  processes?: number;
}

interface Waiting extends Task {
  /** Whether a process has already died while reading it. */
  suspect: boolean;
  resolve(note: ExtractedNote): void;
  reject(error: Error): void;
}

interface Child {
  process: ChildProcess;
  ready: boolean;
  tasks: Waiting[];
}

const ENTRY = join(__dirname, "../../dist/ingest/inference-process.js");
/** One note in hand and one waiting, so that a process never idles while this one is busy. */
const DEPTH = 2;
/** Enough for queries to come first, and not so much that other programs starve ingestion. */
const NICENESS = 5;
/** A note's garbage then dies young, which is cheap. */
const YOUNG_HEAP = "--max-semi-space-size=32";
/** After a process fails to start, those that run carry on alone for this long. */
const RESPAWN_MS = 30_000;

/** Reads notes in child processes, because inference blocks its thread and a native crash must not take the server. */
export class Extractor {
  readonly processes: number;
  readiness!: Readiness;
  /** Why no process can start, until one does. */
  fault: Error | undefined;
  private readonly children = new Set<Child>();
  private nextTry = 0;
  private readonly queue: Waiting[] = [];

  private constructor(private readonly options: ExtractorOptions) {
    this.processes = options.processes ?? availableParallelism();
  }

  static async open(options: ExtractorOptions = {}): Promise<Extractor> {
    const extractor = new Extractor(options);
    extractor.readiness = await extractor.spawn(options.device ?? "auto");
    return extractor;
  }

  extract(note: Note, dayFirst = false): Promise<ExtractedNote> {
    return new Promise((resolve, reject) => {
      this.queue.push({ note, dayFirst, suspect: false, resolve, reject });
      this.dispatch();
    });
  }

  close(): void {
    for (const task of [...this.queue.splice(0), ...[...this.children].flatMap(({ tasks }) => tasks.splice(0))])
      task.reject(new ChartlineError("UNAVAILABLE", "Chartline is shutting down."));
    for (const child of this.children) child.process.kill("SIGKILL");
    this.children.clear();
  }

  private dispatch(): void {
    while (this.queue.length) {
      const child = maxBy(
        [...this.children].filter(({ ready }) => ready),
        ({ tasks }) => -tasks.length,
      );
      const starting = [...this.children].filter(({ ready }) => !ready).length;
      if (
        child?.tasks.length !== 0 &&
        this.children.size < this.processes &&
        starting < this.queue.length &&
        (!child || performance.now() > this.nextTry)
      ) {
        this.spawn(this.readiness.device).catch((error: Error) => this.failToStart(error));
      }
      if (!child || child.tasks.length >= DEPTH) return;
      const task = this.queue.shift()!;
      child.tasks.push(task);
      child.process.send({ note: task.note, dayFirst: task.dayFirst } satisfies Task);
    }
  }

  private failToStart(error: Error): void {
    this.nextTry = performance.now() + RESPAWN_MS;
    if (this.children.size) return;
    this.fault = error;
    for (const task of this.queue.splice(0)) task.reject(error);
  }

  private spawn(device: DeviceChoice): Promise<Readiness> {
    const env = { ...process.env, ORT_DISABLE_TELEMETRY: "1" };
    const child: Child = {
      process: fork(ENTRY, [this.options.models ?? SHIPPED_MODELS, device], {
        env,
        execArgv: [YOUNG_HEAP],
        stdio: ["ignore", "ignore", "ignore", "ipc"],
      }),
      ready: false,
      tasks: [],
    };
    this.children.add(child);
    if (child.process.pid) setPriority(child.process.pid, Math.min(getPriority() + NICENESS, 19));
    return new Promise((resolve, reject) => {
      const lose = (why: string): void => {
        if (!this.children.delete(child)) return;
        child.process.kill("SIGKILL");
        reject(new ChartlineError("UNAVAILABLE", why));
        if (child.ready) this.retry(child.tasks);
      };
      child.process.on("error", () => lose("The inference process could not be reached."));
      child.process.on("exit", (status, signal) =>
        lose(`The inference process for the device ${device} ended as it started (${signal ?? status}).`),
      );
      child.process.on("message", (reply: Reply) => {
        if ("ready" in reply) {
          if (this.readiness && reply.ready.model !== this.readiness.model)
            return lose("The model's files have changed. Restart Chartline.");
          [child.ready, this.fault] = [true, undefined];
          resolve(reply.ready);
        } else if ("note" in reply) {
          child.tasks.shift()?.resolve(reply.note);
        } else if (child.ready) child.tasks.shift()?.reject(badInput(reply.failure));
        else return lose(reply.failure);
        this.dispatch();
      });
    });
  }

  /** The note in hand gets one more try. If it brings a second process down, it is the cause. */
  private retry(tasks: Waiting[]): void {
    if (tasks[0]?.suspect) tasks.shift()!.reject(badInput("the inference process ended twice while reading it"));
    else if (tasks[0]) tasks[0].suspect = true;
    this.queue.unshift(...tasks);
    this.dispatch();
  }
}
