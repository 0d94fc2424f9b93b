import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export async function until(check) {
  for (const deadline = Date.now() + 170_000; Date.now() < deadline; await sleep(20)) {
    const found = await check();
    if (found) return found;
  }
  throw new Error(`never came true: ${check}`);
}

/** Starts a program, and gathers what it prints. */
export function start(command, args, env = {}) {
  const child = spawn(command, args, { env: { ...process.env, ...env } });
  const run = {
    child,
    stdout: "",
    stderr: "",
    ended: once(child, "close").then(([status]) => ({ status, stdout: run.stdout, stderr: run.stderr })),
    stop: (signal = "SIGTERM") => (child.kill(signal), run.ended),
    printed: (pattern) =>
      until(() => {
        const match = pattern.exec(run.stdout + run.stderr);
        if (!match && child.exitCode !== null) throw new Error(`it ended early: ${run.stderr}`);
        return match;
      }),
  };
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (run[name] += text));
  return run;
}
