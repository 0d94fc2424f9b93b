/** Works on up to `window` items at once and yields their results in input order, so memory stays flat. */
export async function* inOrder<In, Out>(
  items: AsyncIterable<In> | Iterable<In>,
  window: number,
  work: (item: In) => Promise<Out>,
): AsyncGenerator<Out> {
  const pending: Promise<Out>[] = [];
  for await (const item of items) {
    const result = work(item);
    // It is awaited in its turn; until then its failure must not count as unhandled.
    result.catch(() => undefined);
    if (pending.push(result) >= window) yield pending.shift()!;
  }
  for (const result of pending) yield result;
}
