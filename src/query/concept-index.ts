import { LRUCache } from "lru-cache";
import { obtain } from "../note/collections";
import type { Store } from "../store/store";
import { pacer } from "./pace";
import { parsePostings } from "./postings";
import { PostingList, type Row } from "./posting-list";
import type { Watcher } from "./watcher";

interface Kept {
  list: Promise<PostingList>;
  /** Who has changed since its reading began. */
  changed: Set<string>;
}

/** A patient with one occurrence takes 64 bytes of a list. */
const BYTES_KEPT = 256 * 1_048_576;
const LISTS_KEPT = 2000;
/** Past this, reading a list anew is no slower than mending it. */
const MOST_CHANGED = 2000;

/** Keeps the recently used parts of the store's concept index in memory, and mends them as patients change. */
export class ConceptIndex {
  /** A patient's number is their place here. Numbers are far quicker to match than ids. */
  readonly patientIds: string[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly lists = new LRUCache<string, Kept>({ max: LISTS_KEPT, maxSize: BYTES_KEPT });

  constructor(
    private readonly store: Store,
    private readonly watcher: Watcher,
  ) {}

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
    const reading = known ? this.mend(key, known) : this.load(key).then((rows) => new PostingList(rows));
    const kept = { list: reading, changed: new Set<string>() };
    this.lists.set(key, kept, { size: 1 });
    const list = await reading.catch((error: unknown) => {
      this.lists.delete(key);
      throw error;
    });
    // A copy, since the cache takes a new size only with a new value.
    if (this.lists.peek(key) === kept) this.lists.set(key, { ...kept }, { size: list.bytes });
    return list;
  }

  private async load(key: string, patientIds?: string[]): Promise<Row[]> {
    const [rows, pace]: [Row[], ReturnType<typeof pacer>] = [[], pacer()];
    for await (const page of this.store.postings(key, patientIds)) {
      parsePostings(page.map(([, facts]) => facts)).forEach((values, at) => {
        const [id] = page[at];
        rows.push({ patient: obtain(this.numbers, id, () => this.patientIds.push(id) - 1), values });
      });
      await pace();
    }
    // So that a cohort learns of a deletion that overlapped this reading.
    await this.watcher.readLog();
    return rows;
  }

  private async mend(key: string, { list, changed }: Kept): Promise<PostingList> {
    const [old, rows] = await Promise.all([list, this.load(key, [...changed])]);
    return old.replacing(new Set([...changed].map((id) => this.numberOf(id))), rows);
  }
}
