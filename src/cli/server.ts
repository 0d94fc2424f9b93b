import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Access } from "../api/access";
import { AuditLog } from "../api/audit";
import { createLogger } from "../api/logger";
import { startServer } from "../api/server";
import { badInput } from "../note/errors";
import type { Chartline } from "./chartline";
import type { Environment } from "./environment";
import type { ModelFlags, ServerFlags, StoreFlags } from "./options";
import { AUDIT_FILE, PAGE, TOKEN_FILE } from "./paths";
import { print, stopSignal } from "./terminal";
import { uploadReader } from "./upload";

function keptToken(file: string): string {
  if (!existsSync(file) || !readFileSync(file, "utf8").trim())
    writeFileSync(file, `${randomBytes(24).toString("base64url")}\n`, { mode: 0o600 });
  return readFileSync(file, "utf8").trim();
}

export async function serveUntilStopped(
  chartline: Chartline,
  flags: ServerFlags & StoreFlags & ModelFlags,
  { tokens, redisUrl }: Environment,
): Promise<void> {
  if (!flags.tlsCert !== !flags.tlsKey) throw badInput("--tls-cert and --tls-key go together.");
  const [stop, log, audit] = [stopSignal(), createLogger(), new AuditLog(join(flags.data, AUDIT_FILE))];
  const made = tokens.write.length || tokens.read.length ? undefined : keptToken(join(flags.data, TOKEN_FILE));
  const extractor = redisUrl ? undefined : await chartline.extractor();
  const { charts, review } = chartline;
  const services = {
    charts,
    review,
    intake: await chartline.intake(),
    dayFirst: flags.dayFirst ?? false,
    readUpload: uploadReader(flags.dayFirst),
    modelFault: () => extractor?.fault,
  };
  const server = await startServer(services, {
    ...flags,
    page: PAGE,
    tls: flags.tlsCert ? { cert: readFileSync(flags.tlsCert), key: readFileSync(flags.tlsKey!) } : undefined,
    access: new Access(made ? { write: [made], read: [] } : tokens),
    audit,
    log,
  });
  log.info({ url: server.url, ...extractor?.readiness }, "listening");
  // On standard output, apart from the log. A browser never sends what follows the #.
  await print(`Chartline is ready: ${server.url}/${made ? `#token=${made}` : ""}\n`);
  charts.views.refreshWhenQuiet();
  if (!stop.aborted) await once(stop, "abort");
  log.info("draining");
  await server.stop();
  await chartline.close();
}
