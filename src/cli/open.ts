import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { AuditLog } from "../api/audit";
import { badInput } from "../note/errors";
import type { Audit } from "../query/charts";
import { Chartline } from "./chartline";
import { readEnvironment } from "./environment";
import type { ModelFlags, StoreFlags } from "./options";
import { AUDIT_FILE, STORE_FILE } from "./paths";

/** Opens the store for one command, and closes it afterwards. Only a command that adds notes may create one. */
export async function using<T>(
  flags: StoreFlags & Partial<ModelFlags>,
  mode: "create" | "existing",
  work: (chartline: Chartline, audit: Audit) => Promise<T>,
): Promise<T> {
  const { neo4j, redisUrl } = readEnvironment();
  if (mode === "existing" && !neo4j && !existsSync(join(flags.data, STORE_FILE)))
    throw badInput(`There is no store in ${flags.data}. Run chartline ingest first, or set --data.`);
  const chartline = await Chartline.open({ ...flags, neo4j, redisUrl });
  try {
    const log = new AuditLog(join(flags.data, AUDIT_FILE));
    const who = `user:${process.env.USER ?? process.getuid?.() ?? userInfo().username}`;
    return await work(chartline, (action, patientIds) => log.record(who, action, patientIds));
  } finally {
    await chartline.close();
  }
}
