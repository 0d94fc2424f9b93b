import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { print, printable } from "./terminal";

/** To standard output, or to a file that takes its name only once it is whole. A name ending in .gz is compressed. */
export async function writeOut(lines: AsyncIterable<string>, path: string | undefined): Promise<void> {
  if (!path || path === "-") {
    for await (const line of lines) await print(process.stdout.isTTY ? printable(line) : line);
    return;
  }
  const partial = `${path}.partial`;
  try {
    await pipeline([
      Readable.from(lines),
      ...(path.endsWith(".gz") ? [createGzip()] : []),
      createWriteStream(partial, { flush: true }),
    ]);
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}
