import { ApolloServerPluginDrainHttpServer } from "@apollo/server/plugin/drainHttpServer";
import { expressMiddleware } from "@as-integrations/express5";
import cors from "cors";
import express from "express";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { setTimeout } from "node:timers/promises";
import type { Logger } from "pino";
import { ChartlineError } from "../note/errors";
import { LIMITS } from "../note/limits";
import type { Access, Caller } from "./access";
import { createApollo } from "./apollo";
import type { AuditLog } from "./audit";
import type { Context, Services } from "./context";
import { authenticated, badRequest, knownHost, securityHeaders } from "./guards";
import { createHttpServer } from "./http-server";
import { Metrics } from "./metrics";

export interface ServerOptions {
  port: number;
  host: string;
  allowHost?: string[];
  allowOrigin?: string[];
  tls?: { cert: Buffer; key: Buffer };
  /** The folder of the built page. */
  page: string;
  access: Access;
  audit: AuditLog;
  log: Logger;
}

const HEALTH_TIMEOUT_MS = 3000;
const DRAIN_MS = 120_000;

async function health({ charts, intake, modelFault }: Services): Promise<Record<string, boolean>> {
  const works = (check: Promise<unknown>): Promise<boolean> =>
    Promise.race([
      check.then(
        () => true,
        () => false,
      ),
      setTimeout(HEALTH_TIMEOUT_MS, false, { ref: false }),
    ]);
  const [store, queue] = await Promise.all([works(charts.store.ping()), works(intake.waiting())]);
  return { store, queue, model: !modelFault() };
}

export async function startServer(
  services: Services,
  options: ServerOptions,
): Promise<{ url: string; stop: () => Promise<void> }> {
  const { port, host, allowHost = [], allowOrigin, tls, access, audit, log } = options;
  const app = express().set("etag", false);
  const server = createHttpServer(app, tls);
  const metrics = new Metrics(services.intake);
  const apollo = createApollo(log, metrics);
  apollo.addPlugin(ApolloServerPluginDrainHttpServer({ httpServer: server, stopGracePeriodMillis: DRAIN_MS }));
  await apollo.start();

  const context = async ({ res }: { res: express.Response }): Promise<Context> => {
    const caller = res.locals.caller as Caller;
    return { ...services, caller, metrics, audit: (action, patientIds) => audit.record(caller.id, action, patientIds) };
  };
  app.use(securityHeaders(tls !== undefined));
  // Ahead of the check on the host, since probes come by address. It tells nothing of any patient.
  app.get("/health", async (_, response) => {
    const parts = await health(services);
    response.status(Object.values(parts).every(Boolean) ? 200 : 503).json(parts);
  });
  app.use(knownHost([host, ...allowHost]));
  if (allowOrigin) app.use("/graphql", cors({ origin: allowOrigin }));
  app.all(
    "/graphql",
    authenticated(access),
    express.json({ limit: LIMITS.bodyBytes }),
    expressMiddleware(apollo, { context }),
  );
  app.get(
    "/metrics",
    authenticated(access),
    async (_, response) => void response.type(metrics.registry.contentType).send(await metrics.registry.metrics()),
  );
  app.use(express.static(options.page, { cacheControl: false, extensions: ["html"] }), badRequest);

  await once(server.listen(port, host), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new ChartlineError(
      "UNAVAILABLE",
      `Cannot listen on ${host}:${port} (${code}). Choose another with --port or --host.`,
    );
  });
  const name = ["0.0.0.0", "::"].includes(host) ? "localhost" : host.includes(":") ? `[${host}]` : host;
  return {
    url: `${tls ? "https" : "http"}://${name}:${(server.address() as AddressInfo).port}`,
    stop: () => apollo.stop(),
  };
}
