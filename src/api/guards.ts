import type { ErrorRequestHandler, RequestHandler, Response } from "express";
import helmet from "helmet";
import { LIMITS } from "../note/limits";
import type { Access } from "./access";

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

const refuse = (response: Response, status: number, code: string, message: string): void =>
  void response.status(status).json({ errors: [{ message, extensions: { code } }] });

export function securityHeaders(isTls: boolean): RequestHandler[] {
  const self = ["'self'"];
  const directives = {
    defaultSrc: ["'none'"],
    scriptSrc: self,
    styleSrc: self,
    connectSrc: self,
    imgSrc: [...self, "data:"],
    fontSrc: [...self, "data:"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  };
  const noStore: RequestHandler = (_, response, next) => {
    response.setHeader("Cache-Control", "no-store");
    next();
  };
  return [
    helmet({ contentSecurityPolicy: { useDefaults: false, directives }, strictTransportSecurity: isTls }),
    noStore,
  ];
}

/** A hostile page can point its own name at this machine, but cannot choose the Host header. */
export function knownHost(names: readonly string[]): RequestHandler {
  const allowed = new Set([...LOOPBACK, ...names.map((name) => name.toLowerCase())]);
  return (request, response, next) => {
    if (allowed.has(request.hostname?.toLowerCase())) next();
    else refuse(response, 403, "FORBIDDEN", "This server does not answer to that host name. Add it with --allow-host.");
  };
}

/** Runs before the body is read, so that a stranger cannot make the server parse anything. */
export const authenticated =
  (access: Access): RequestHandler =>
  (request, response, next) => {
    response.locals.caller = access.identify(request.headers.authorization);
    if (response.locals.caller) next();
    else
      refuse(
        response.setHeader("WWW-Authenticate", "Bearer"),
        401,
        "UNAUTHENTICATED",
        "Send a valid token as Authorization: Bearer TOKEN.",
      );
  };

/** In place of Express's own handler, which would log a message that quotes the body. */
// eslint-disable-next-line @typescript-eslint/no-unused-vars -- Express knows an error handler by its four parameters
export const badRequest: ErrorRequestHandler = ({ status = 500 }: { status?: number }, _request, response, _next) => {
  if (status === 413)
    refuse(
      response,
      status,
      "LIMIT",
      `A request may hold ${LIMITS.bodyBytes / 1_048_576} MB. Send fewer notes at once.`,
    );
  else if (status < 500) refuse(response, status, "BAD_INPUT", "The request is not valid JSON in UTF-8.");
  else refuse(response, status, "INTERNAL_SERVER_ERROR", "Chartline failed unexpectedly.");
};
