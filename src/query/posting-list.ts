import type { Entry } from "./postings";

/** Every patient under one key, by their numbers. It never changes; a write leads to a new list. */
export class PostingList {
  /** Ascending. */
  readonly patients: Int32Array;

  constructor(readonly entries: Entry[]) {
    entries.sort((a, b) => a.patient - b.patient);
    this.patients = new Int32Array(entries.map(({ patient }) => patient));
  }

  find(patient: number): Entry | undefined {
    const { patients } = this;
    let [low, high] = [0, patients.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (patients[middle] < patient) low = middle + 1;
      else high = middle;
    }
    return patients[low] === patient ? this.entries[low] : undefined;
  }
}
