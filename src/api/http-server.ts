import type { Express } from "express";
import * as http from "node:http";
import * as https from "node:https";

/**
 * Express changes the prototype of each request and response, which slows all later work on them. Made with its
 * prototypes from the start, they need no change.
 */
export function createHttpServer(app: Express, tls?: { cert: Buffer; key: Buffer }): http.Server {
  class IncomingMessage extends http.IncomingMessage {}
  class ServerResponse extends http.ServerResponse {}
  app.request = Object.setPrototypeOf(IncomingMessage.prototype, app.request) as Express["request"];
  app.response = Object.setPrototypeOf(ServerResponse.prototype, app.response) as Express["response"];
  const options = { IncomingMessage, ServerResponse } as http.ServerOptions;
  return tls ? https.createServer({ ...options, ...tls }, app) : http.createServer(options, app);
}
