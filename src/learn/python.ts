import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { ChartlineError } from "../note/errors";

const MODELS = join(__dirname, "../../models");

async function run(command: string, args: string[], lines: Iterable<string> = []): Promise<void> {
  const child = spawn(command, args, { stdio: ["pipe", 2, 2], env: { ...process.env, PYTHONPATH: MODELS } });
  // A child that fails closes its input early, and its exit status is the error to report.
  Readable.from(lines, { highWaterMark: 2 }).pipe(child.stdin!.on("error", () => undefined));
  const [status] = (await once(child, "exit")) as [number | null];
  if (status !== 0)
    throw new ChartlineError("UNAVAILABLE", `${command} ${args[0]} ${args[1]} failed; its own message is above`);
}

/** CHARTLINE_PYTHON, or a private environment with the pinned packages, made on first use. */
export async function interpreter(): Promise<string> {
  if (process.env.CHARTLINE_PYTHON) return process.env.CHARTLINE_PYTHON;
  const requirements = join(MODELS, "trainer/requirements.txt");
  const version = createHash("sha256").update(readFileSync(requirements)).digest("hex").slice(0, 12);
  const folder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "chartline", `python-${version}`);
  const python = join(folder, process.platform === "win32" ? "Scripts/python" : "bin/python");
  if (!existsSync(join(folder, "ready"))) {
    await run("python3", ["-m", "venv", folder]);
    await run(python, ["-m", "pip", "install", "--quiet", "--requirement", requirements]);
    writeFileSync(join(folder, "ready"), "");
  }
  return python;
}

function* jsonLines(values: Iterable<unknown>): Generator<string> {
  for (const value of values) yield `${JSON.stringify(value)}\n`;
}

/** Runs one step of the Python trainer, and streams it one JSON value to a line. */
export async function runTrainer(step: string, input: Iterable<unknown>): Promise<void> {
  await run(await interpreter(), ["-m", `trainer.${step}`], jsonLines(input));
}
