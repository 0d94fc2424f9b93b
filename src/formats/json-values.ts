import { JSONParser } from "@streamparser/json";
import { pipeline } from "node:stream";
import split from "split2";
import { badInput } from "../note/errors";
import { LIMITS } from "../note/limits";
import { tooLarge, type Source } from "./source";

export interface JsonValue {
  place: string;
  /** Undefined where the line is not JSON. */
  value: unknown;
}

export async function* jsonLines(source: Source): AsyncGenerator<JsonValue> {
  let number = 0;
  for await (const line of pipeline(
    source.text(),
    split(/\r\n?|\n/, { maxLength: LIMITS.recordBytes }),
    () => undefined,
  ) as AsyncIterable<string>) {
    const place = `line ${++number}`;
    if (!line.trim()) continue;
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      // The parser's message would quote the line.
    }
    yield { place, value };
  }
}

/** The items of one array, streamed, or else each top-level value. */
async function* jsonItems(source: Source): AsyncGenerator<JsonValue> {
  let parser: JSONParser | undefined;
  const found: JsonValue[] = [];
  let [count, unparsed, broken] = [0, 0, false];
  for await (const piece of source.text()) {
    parser ??= new JSONParser({
      paths: [piece.trimStart().startsWith("[") ? "$.*" : "$"],
      keepStack: false,
      separator: "",
    });
    parser.onValue = ({ value }): void => void found.push({ place: `item ${++count}`, value });
    parser.onError = (): void => void (broken = true);
    parser.write(piece);
    unparsed = found.length ? 0 : unparsed + piece.length;
    if (unparsed > LIMITS.recordBytes) throw tooLarge(`item ${count + 1}`);
    yield* found.splice(0);
    if (broken) break;
  }
  if (!broken && !parser!.isEnded) parser!.end();
  if (broken) throw badInput(`it is not valid JSON after item ${count}`);
}

export const jsonValues = (source: Source): AsyncGenerator<JsonValue> =>
  source.format === "json" ? jsonItems(source) : jsonLines(source);
