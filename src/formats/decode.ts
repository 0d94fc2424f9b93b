import { getEncoding } from "encoding-sniffer";
import { isUtf8 } from "node:buffer";

export const HEAD_BYTES = 4 * 1_048_576;

/** Strict, so that a stray byte in a UTF-8 file is an error and never garbled text. */
export function decoderFor(head: Uint8Array, encoding?: string): InstanceType<typeof TextDecoder> {
  const defaultEncoding =
    isUtf8(head) || /[\u00A0-\u00FF\u2010-\u2026]/.test(new TextDecoder().decode(head)) ? "utf-8" : "windows-1252";
  return new TextDecoder(getEncoding(head, { transportLayerEncodingLabel: encoding, defaultEncoding, maxBytes: 4 }), {
    fatal: true,
  });
}

/** Text in pieces, of which the first is long enough to tell a table's delimiter from. */
export async function* decode(
  bytes: AsyncIterable<Buffer>,
  encoding?: string,
  headBytes = HEAD_BYTES,
): AsyncGenerator<string> {
  let decoder: ReturnType<typeof decoderFor> | undefined;
  let [held, size]: [Buffer[], number] = [[], 0];
  for await (const chunk of bytes) {
    held.push(chunk);
    if (!decoder && (size += chunk.length) < headBytes) continue;
    const piece = Buffer.concat(held);
    decoder ??= decoderFor(
      piece.subarray(
        0,
        piece.findLastIndex((byte) => byte < 128),
      ),
      encoding,
    );
    held = [];
    yield decoder.decode(piece, { stream: true });
  }
  decoder ??= decoderFor(Buffer.concat(held), encoding);
  yield decoder.decode(Buffer.concat(held), { stream: true }) + decoder.decode();
}
