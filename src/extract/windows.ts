import { ROW_WIDTH, type Settings } from "../encoder/manifest";
import { firstIndex } from "../note/collections";
import type { Document, Placed, Token } from "./document";
import { markerId, type Role } from "./markers";

/** Token indices, the end excluded. */
export type TokenRange = [start: number, end: number];

/** A stretch of text that the encoder reads at once. It answers for its core; the rest is context. */
export interface Window {
  range: TokenRange;
  core: TokenRange;
}

/** Rows of [id, position, shape, section, marker], flattened. */
export type TokenRows = number[];

/** The rows that stand for one mention: its marker, its first token and its last. */
export type MentionRows = [marker: number, first: number, last: number];

const CORE_SHARE = 0.85;

/** Cores cover the text once, in whole sentences where they fit, and are of about equal size. */
export function planWindows(
  { words, tokens, sentenceTokens }: Document,
  { maxTokens, outerContext }: Settings,
): Window[] {
  const room = maxTokens - 2;
  const windows: Window[] = [];
  for (let start = 0; start < tokens.length;) {
    const left = tokens.length - start;
    const size = left <= room && !start ? left : Math.ceil(left / Math.ceil(left / (room * CORE_SHARE)));
    const breaks = firstIndex(sentenceTokens, (token) => token >= start + size);
    const end =
      [sentenceTokens[breaks], sentenceTokens[breaks - 1]].find(
        (token) => token - start <= room && token - start > size / 2,
      ) ?? words[firstIndex(words, ({ token }) => token > start + size) - 1].token;
    windows.push({
      core: [start, end],
      range: widen([start, end], sentenceTokens, outerContext, room - (end - start)),
    });
    start = end;
  }
  return windows;
}

/** Adds up to `sentences` sentences on each side, the left first, while there is room. */
function widen([start, end]: TokenRange, sentenceTokens: number[], sentences: number, room: number): TokenRange {
  for (let step = 0; step < sentences; step++) {
    const earlier = start - sentenceTokens[firstIndex(sentenceTokens, (token) => token >= start) - 1];
    if (earlier <= room) [start, room] = [start - earlier, room - earlier];
    const later = sentenceTokens[firstIndex(sentenceTokens, (token) => token > end)] - end;
    if (later <= room) [end, room] = [end + later, room - later];
  }
  return [start, end];
}

function addRow(rows: TokenRows, [id, shape, section]: Token, marker = 0, position = rows.length / ROW_WIDTH): void {
  rows.push(id, position, shape, section, marker);
}

export function textRows({ tokens, open, close }: Document, { range: [start, end] }: Window): TokenRows {
  const rows: TokenRows = [];
  for (const token of [open, ...tokens.slice(start, end), close]) addRow(rows, token);
  return rows;
}

export const rowOf = ({ range: [start, end] }: Window, token: number): number => Math.min(token, end - 1) - start + 1;

export const mentionsIn = ({ core: [start, end] }: Window, placed: readonly Placed[]): Placed[] =>
  placed.slice(
    firstIndex(placed, ({ firstToken }) => firstToken >= start),
    firstIndex(placed, ({ firstToken }) => firstToken >= end),
  );

/**
 * The packed layout: one typed marker for each mention follows the text and takes its first token's position.
 * Row numbers count through the text and on into the markers.
 */
export function packMarkers(
  document: Document,
  window: Window,
  placed: readonly Placed[],
  { markers: strategy }: Settings,
): { markers: TokenRows; mentions: MentionRows[] } {
  const textLength = window.range[1] - window.range[0] + 2;
  const markers: TokenRows = [];
  const mentions = placed.map((each, index): MentionRows => {
    const [first, last] = [rowOf(window, each.firstToken), rowOf(window, each.lastToken)];
    if (strategy === "NONE") return [first, first, last];
    addRow(markers, document.tokens[each.firstToken], markerId(strategy, document, each, "MENTION"), first);
    return [textLength + index, first, last];
  });
  return { markers, mentions };
}

/** The paper's layout: the sentences around one pair, with markers written into the text. */
export function bracketPair(
  document: Document,
  subject: Placed,
  object: Placed,
  settings: Settings,
): { text: TokenRows; mentions: MentionRows[] } {
  const { tokens, open, close } = document;
  const text: TokenRows = [];
  const ends = [
    { placed: subject, roles: ["S", "/S"] as Role[], rows: [0, 0, 0] as MentionRows },
    { placed: object, roles: ["O", "/O"] as Role[], rows: [0, 0, 0] as MentionRows },
  ];
  const mark = (placed: Placed, role: Role): void => {
    if (settings.markers !== "NONE") addRow(text, open, markerId(settings.markers, document, placed, role));
  };
  const kept = pairContext(document, subject, object, settings);
  const lastOf = ({ lastToken }: Placed): number => kept[firstIndex(kept, (token) => token > lastToken) - 1];
  addRow(text, open);
  for (const token of kept) {
    for (const { placed, roles, rows } of ends.filter((end) => end.placed.firstToken === token)) {
      rows[0] = text.length / ROW_WIDTH;
      mark(placed, roles[0]);
      rows[1] = text.length / ROW_WIDTH;
    }
    addRow(text, tokens[token]);
    for (const { placed, roles, rows } of ends.filter((end) => lastOf(end.placed) === token)) {
      rows[2] = text.length / ROW_WIDTH - 1;
      mark(placed, roles[1]);
    }
  }
  addRow(text, close);
  return { text, mentions: ends.map(({ rows }) => rows) };
}

/** Sentences a..a+V and b-V..b, then W outward. Past the limit, the tokens farthest from both mentions go. */
function pairContext({ sentenceTokens }: Document, subject: Placed, object: Placed, settings: Settings): number[] {
  const [a, b] = subject.firstToken <= object.firstToken ? [subject, object] : [object, subject];
  const room = settings.maxTokens - 6;
  const leftEnd = sentenceTokens[Math.min(a.sentence + settings.innerContext, b.sentence) + 1];
  const rightStart = Math.max(sentenceTokens[Math.max(b.sentence - settings.innerContext, a.sentence)], leftEnd);
  const inner: TokenRange = [sentenceTokens[a.sentence], sentenceTokens[b.sentence + 1]];
  const used = inner[1] - inner[0] - (rightStart - leftEnd);
  const [start, end] = widen(inner, sentenceTokens, settings.outerContext, room - used);
  const near = [a, b].flatMap(({ firstToken }) =>
    Array.from({ length: 2 * room }, (_, step) => firstToken - room + step),
  );
  const distance = (token: number): number => Math.min(Math.abs(token - a.firstToken), Math.abs(token - b.firstToken));
  return [...new Set(near)]
    .filter((token) => (token >= start && token < leftEnd) || (token >= rightStart && token < end))
    .sort((x, y) => distance(x) - distance(y))
    .slice(0, room)
    .sort((x, y) => x - y);
}
