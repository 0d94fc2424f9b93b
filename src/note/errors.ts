export type ErrorCode = "BAD_INPUT" | "LIMIT" | "NOT_FOUND" | "FORBIDDEN" | "UNKNOWN_TERM" | "UNAVAILABLE";

/** A failure that the user can act on. Its message is shown to them, and never logged. */
export class ChartlineError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

export const badInput = (message: string): ChartlineError => new ChartlineError("BAD_INPUT", message);
export const messageOf = (error: unknown): string => (error as Error | undefined)?.message ?? String(error);

/** Any other error's message could quote a note, or describe the server. */
export const publicMessage = (error: unknown): string =>
  error instanceof ChartlineError ? error.message : "Chartline failed unexpectedly.";
