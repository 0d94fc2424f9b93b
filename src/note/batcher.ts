/** Gathers the calls made while a batch is being committed into the next batch, so that they share one commit. */
export function batcher<In, Out>(commit: (items: In[]) => Promise<Out[]>, largest = 256): (item: In) => Promise<Out> {
  const waiting: { item: In; resolve(result: Out): void; reject(error: unknown): void }[] = [];
  let running = false;
  const drain = async (): Promise<void> => {
    while (waiting.length) {
      const batch = waiting.splice(0, largest);
      await commit(batch.map(({ item }) => item)).then(
        (results) => batch.forEach((call, index) => call.resolve(results[index])),
        (error: unknown) => [...batch, ...waiting.splice(0)].forEach((call) => call.reject(error)),
      );
    }
    running = false;
  };
  return (item) =>
    new Promise((resolve, reject) => {
      waiting.push({ item, resolve, reject });
      if (!running) setImmediate(() => void drain());
      running = true;
    });
}
