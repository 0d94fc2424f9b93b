import { once } from "node:events";

/** Control characters and direction overrides in a note or an id must not drive the terminal. */
export const printable = (text: string): string =>
  text.replace(/[^\P{Cc}\n]|[\u202A-\u202E\u2066-\u2069]/gu, (mark) =>
    mark === "\t" || mark === "\r" ? " " : "\uFFFD",
  );

/** Progress and errors go to standard error, so that output can be piped. */
export const say = (message: string): void => void process.stderr.write(`${printable(message)}\n`);

export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** JSON leaves these control characters as they are, and a terminal obeys them. */
export const jsonLine = (value: unknown, indent?: number): string =>
  `${JSON.stringify(value, undefined, indent).replace(/[\x7F-\x9F]/g, (mark) => `\\u00${mark.charCodeAt(0).toString(16)}`)}\n`;

export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;

/** Aborts at the first SIGINT or SIGTERM, so that the work in hand can finish. A second one ends the process. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"])
    process.on(name, () => (controller.signal.aborted ? process.exit(1) : controller.abort()));
  return controller.signal;
}
