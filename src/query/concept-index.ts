import { LRUCache } from "lru-cache";
import { obtain } from "../note/collections";
import type { Store } from "../store/store";
import { pacer } from "./pace";
import { Entry } from "./postings";
import { PostingList } from "./posting-list";

interface Kept {
  list: Promise<PostingList>;
  /** Who has changed since its reading began. */
  changed: Set<string>;
}

/** An entry takes some 100 bytes, and 400 once a cohort has judged it. */
const ENTRIES_KEPT = 1_000_000;
const LISTS_KEPT = 2000;
/** Past this, reading a list anew is no slower than mending it. */
const MOST_CHANGED = 2000;

/** Keeps the recently used parts of the store's concept index in memory, and mends them as patients change. */
export class ConceptIndex {
  /** A patient's number is their place here. Numbers are far quicker to match than ids. */
  readonly patientIds: string[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly lists = new LRUCache<string, Kept>({ max: LISTS_KEPT, maxSize: ENTRIES_KEPT });

  constructor(private readonly store: Store) {}

  /** -1 for a patient who is in no list that has been read. */
  numberOf(patientId: string): number {
    return this.numbers.get(patientId) ?? -1;
  }

  doubt(patientIds: readonly string[]): void {
    for (const [key, { changed }] of [...this.lists]) {
      if (changed.size + patientIds.length > MOST_CHANGED) this.lists.delete(key);
      else for (const id of patientIds) changed.add(id);
    }
  }

  async read(key: string): Promise<PostingList> {
    const known = this.lists.get(key);
    if (known && !known.changed.size) return known.list;
    const reading = known ? this.mend(key, known) : this.load(key).then((entries) => new PostingList(entries));
    const kept = { list: reading, changed: new Set<string>() };
    this.lists.set(key, kept, { size: 1 });
    const list = await reading.catch((error: unknown) => {
      this.lists.delete(key);
      throw error;
    });
    if (this.lists.peek(key) === kept) this.lists.set(key, { ...kept }, { size: list.entries.length + 1 });
    return list;
  }

  private async load(key: string, patientIds?: string[]): Promise<Entry[]> {
    const [entries, pace]: [Entry[], ReturnType<typeof pacer>] = [[], pacer()];
    for await (const page of this.store.postings(key, patientIds)) {
      for (const [id, facts] of page)
        entries.push(
          new Entry(
            obtain(this.numbers, id, () => this.patientIds.push(id) - 1),
            facts,
          ),
        );
      await pace();
    }
    return entries;
  }

  private async mend(key: string, { list, changed }: Kept): Promise<PostingList> {
    const [old, found] = await Promise.all([list, this.load(key, [...changed])]);
    const outdated = new Set([...changed].flatMap((id) => old.find(this.numberOf(id)) ?? []));
    if (!found.length && !outdated.size) return old;
    return new PostingList(old.entries.filter((entry) => !outdated.has(entry)).concat(found));
  }
}
