import { destination, pino, stdTimeFunctions, type Logger } from "pino";

/** JSON lines on standard error. Callers pass codes, counts and schema names, never anything that a user sent. */
export const createLogger = (): Logger =>
  pino(
    { base: undefined, timestamp: stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    destination(2),
  );
