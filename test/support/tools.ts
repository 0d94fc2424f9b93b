import { spawnSync } from "node:child_process";

const runs = (command, ...args) => spawnSync(command, args, { stdio: "ignore" }).status === 0;

/** What some tests need besides Node, and how to tell whether this machine has it. */
export const TOOLS = {
  Neo4j: { needs: "Java and Maven", found: () => runs("java", "-version") && runs("mvn", "-version") },
  Redis: { needs: "redis-server", found: () => runs("redis-server", "--version") },
  Chromium: { needs: "Debian's chromium", found: () => runs("/usr/bin/chromium", "--version") },
  Namespace: {
    needs: "unshare and ip",
    found: () => runs("unshare", "--map-root-user", "--net", "ip", "link", "set", "lo", "up"),
  },
  Trainer: { needs: "CHARTLINE_PYTHON", found: () => Boolean(process.env.CHARTLINE_PYTHON) },
};

export const has = (tool) => process.env.TEST_TOOLS.split(",").includes(tool);
export const describeWith = (...tools) => (tools.every(has) ? describe : describe.skip);
