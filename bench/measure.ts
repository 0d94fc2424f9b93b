import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { join } from "node:path";
import type { Note } from "../src/note/note";

export const CACHE = ".cache/bench";
const TOKEN = "bench";
const ROUNDS = 5;

export const scratch = (): string => mkdtempSync(join(CACHE, "scratch/run-"));

export function fileOf(notes: Note[]): string {
  const file = join(scratch(), "notes.jsonl");
  writeFileSync(
    file,
    notes.map(({ id, patientId, date, text }) => `${JSON.stringify({ id, patientId, date, text })}\n`).join(""),
  );
  return file;
}

export const figure = (value: number): string => Number(value.toPrecision(3)).toLocaleString("en-US");

export const report = (what: string, value: number, unit: string): void =>
  console.log(`| ${what} | ${figure(value)} ${unit} | | |`);

/** One row: our figure, its baseline, and how they compare. */
export function compare(what: string, ours: number, baseline: string, theirs: number, unit = "ms"): void {
  const ratio =
    theirs > ours
      ? `${figure(theirs / ours)}x faster`
      : `${figure(ours / theirs)}x the ${unit === "MB" ? "memory" : "time"}`;
  console.log(`| ${what} | ${figure(ours)} ${unit} | ${baseline}: ${figure(theirs)} ${unit} | ${ratio} |`);
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

const middle = (times: number[]): number => times.sort((a, b) => a - b)[times.length >> 1];

/** Of so many runs, or of as many as fit while `runs` holds. What comes `before` each is not timed. */
export async function median(
  runs: number | (() => boolean),
  work: (run: number) => Promise<unknown>,
  before?: (run: number) => Promise<unknown>,
): Promise<number> {
  const times: number[] = [];
  while (typeof runs === "number" ? times.length < runs : runs()) {
    await before?.(times.length);
    times.push(await timed(() => work(times.length)));
  }
  return middle(times);
}

/** The two take turns, so that a slow spell of the machine falls on both. */
export async function mediansInTurn(
  runs: number,
  works: ((run: number) => Promise<unknown>)[],
  before?: () => Promise<unknown>,
): Promise<number[]> {
  const rounds = works.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [side, work] of works.entries()) rounds[side].push(await median(runs / ROUNDS, work, before));
  return rounds.map(middle);
}

/** The peak resident memory of a process and its children, in MB. Linux only. */
export function peakMb(pid: number | undefined): number {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
  return children.reduce(
    (sum, child) => sum + peakMb(Number(child)),
    Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024,
  );
}

export const launch = (args: string[], env: object = {}): ChildProcess =>
  spawn(process.execPath, args, {
    env: { ...process.env, NODE_ENV: "production", CHARTLINE_TOKEN: TOKEN, ...env },
    stdio: ["ignore", "pipe", "ignore"],
  });

/** Runs a command to its end. */
export async function command(args: string[], env?: object): Promise<{ ms: number; mb: number }> {
  const [started, child] = [performance.now(), launch(["dist/cli/main.js", ...args], env)];
  let mb = 0;
  const watch = setInterval(
    () =>
      void Promise.resolve()
        .then(() => (mb = Math.max(mb, peakMb(child.pid))))
        .catch(() => undefined),
    500,
  );
  child.stdout!.resume();
  const [status] = (await once(child, "exit")) as [number];
  clearInterval(watch);
  if (status) throw new Error(`chartline ${args.join(" ")} failed`);
  return { ms: performance.now() - started, mb };
}

export async function printed(child: ChildProcess, pattern: RegExp): Promise<string> {
  for await (const text of child.stdout!.iterator({ destroyOnReturn: false }))
    if (pattern.test(String(text))) return pattern.exec(String(text))![0];
  throw new Error(`${child.spawnargs.join(" ")} ended early`);
}

export const stop = (child: ChildProcess): Promise<unknown> => (child.kill(), once(child, "exit"));

export interface Server {
  ask<T>(query: string, variables?: object): Promise<T>;
  pid?: number;
  stop(): Promise<unknown>;
}

/** Node's plain client, since fetch would add more to a short request than the server does. */
export async function connect(child: ChildProcess): Promise<Server> {
  const [url, agent] = [await printed(child, /http:\/\/[\d.:]+/), new Agent({ keepAlive: true })];
  const { hostname, port } = new URL(url);
  const headers = { "content-type": "application/json", authorization: `Bearer ${TOKEN}` };
  async function ask<T>(query: string, variables?: object): Promise<T> {
    const body = await new Promise<string>((resolve, reject) => {
      let text = "";
      request({ hostname, port, path: "/graphql", method: "POST", agent, headers }, (reply) =>
        reply
          .setEncoding("utf8")
          .on("data", (chunk: string) => (text += chunk))
          .on("end", () => resolve(text)),
      )
        .on("error", reject)
        .end(JSON.stringify({ query, variables }));
    });
    const { data, errors } = JSON.parse(body) as { data: T; errors?: Error[] };
    if (errors) throw new Error(errors[0].message);
    return data;
  }
  return { ask, pid: child.pid, stop: () => (agent.destroy(), stop(child)) };
}

export const serve = (data: string, env?: object): Promise<Server> =>
  connect(launch(["dist/cli/main.js", "serve", "--port", "0", "--data", data], env));
