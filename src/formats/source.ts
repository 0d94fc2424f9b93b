import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { ChartlineError } from "../note/errors";
import { LIMITS } from "../note/limits";
import { decode } from "./decode";

export const STANDARD_INPUT = "-";

export const tooLarge = (what: string): ChartlineError =>
  new ChartlineError("LIMIT", `${what} is over the limit of ${LIMITS.recordBytes / 1_048_576} MB; split it`);

/** A file, an upload or standard input. */
export class Source {
  /** How much of the file has been read, for a progress bar. */
  bytesRead = 0;

  constructor(
    readonly path: string,
    readonly format: string,
    readonly options: {
      gzip: boolean;
      encoding?: string;
      size?: number;
      patientFolder?: string;
      name: string;
      content?: Buffer;
    },
  ) {}

  /** False for standard input and pipes, which can be read only once. */
  get isFile(): boolean {
    return this.options.size !== undefined;
  }

  /** The same file, for a look ahead that should not move the progress bar. */
  again(path = this.path): Source {
    return new Source(path, this.format, this.options);
  }

  async *bytes(): AsyncGenerator<Buffer> {
    if (this.options.content) return yield this.options.content;
    const raw: Readable & { bytesRead?: number } =
      this.path === STANDARD_INPUT ? process.stdin : createReadStream(this.path);
    // A failure of either stream reaches the loop through the last.
    for await (const chunk of this.options.gzip ? pipeline(raw, createGunzip(), () => undefined) : raw) {
      this.bytesRead = raw.bytesRead ?? 0;
      yield chunk as Buffer;
    }
  }

  text(): AsyncGenerator<string> {
    // JSON Lines in a pipe should flow, not wait for a head that may be hours in coming.
    return decode(this.bytes(), this.options.encoding, this.isFile || this.format !== "jsonl" ? undefined : 4);
  }

  async whole(): Promise<string> {
    let text = "";
    for await (const piece of this.text()) if ((text += piece).length > LIMITS.recordBytes) throw tooLarge("the file");
    return text;
  }
}
