import type { ReactNode } from "react";
import type { Evidence } from "./model";

/** A sentence with its mentions marked. All of `evidence` must quote that one sentence. */
export function Quote({ evidence }: { evidence: Evidence[] }): ReactNode {
  const [{ quote, start }] = evidence;
  const parts: ReactNode[] = [];
  let at = 0;
  for (const { mention } of evidence.toSorted((a, b) => a.mention.start - b.mention.start)) {
    if (mention.start - start < at) continue;
    parts.push(quote.slice(at, mention.start - start), <mark key={mention.start}>{mention.text}</mark>);
    at = mention.end - start;
  }
  return (
    <q>
      {parts}
      {quote.slice(at)}
    </q>
  );
}

export function bySentence(evidence: Evidence[]): Evidence[][] {
  const keyOf = ({ noteId, start }: Evidence): string => `${start} ${noteId}`;
  return [...new Set(evidence.map(keyOf))].map((key) => evidence.filter((each) => keyOf(each) === key));
}
