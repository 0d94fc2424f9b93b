import { firstIndex } from "../note/collections";

/** One patient's posting, by their number. */
export interface Row {
  patient: number;
  values: ArrayLike<number>;
}

const NEARBY = 64;

/**
 * Every patient under one key, in flat arrays, since a cohort's time goes mostly in waiting for memory. It never
 * changes; a write leads to a new list.
 */
export class PostingList {
  /** Ascending. */
  readonly patients: Int32Array;
  /** Where each patient's values begin, and last where they all end. */
  readonly starts: Int32Array;
  readonly values: Float64Array;
  private lastPlace = 0;

  constructor(rows: Row[]) {
    rows.sort((a, b) => a.patient - b.patient);
    [this.patients, this.starts] = [new Int32Array(rows.length), new Int32Array(rows.length + 1)];
    this.values = new Float64Array(rows.reduce((length, { values }) => length + values.length, 0));
    rows.forEach(({ patient, values }, place) => {
      this.patients[place] = patient;
      this.values.set(values, this.starts[place]);
      this.starts[place + 1] = this.starts[place] + values.length;
    });
  }

  get bytes(): number {
    return this.patients.byteLength + this.starts.byteLength + this.values.byteLength;
  }

  /** -1 if they are not in it. A cohort asks in ascending order, so the next is mostly just past the last. */
  placeOf(patient: number): number {
    const { patients } = this;
    let place = this.lastPlace;
    const end = Math.min(place + NEARBY, patients.length);
    while (place < end && patients[place] < patient) place++;
    if (place === end || (place > 0 && patients[place - 1] >= patient)) place = this.search(patient);
    this.lastPlace = place;
    return place < patients.length && patients[place] === patient ? place : -1;
  }

  /** A list in which these patients have only the given rows. */
  replacing(patients: ReadonlySet<number>, rows: Row[]): PostingList {
    if (!rows.length && ![...patients].some((patient) => this.placeOf(patient) >= 0)) return this;
    const kept: Row[] = [];
    this.patients.forEach((patient, place) => {
      if (!patients.has(patient))
        kept.push({ patient, values: this.values.subarray(this.starts[place], this.starts[place + 1]) });
    });
    return new PostingList(kept.concat(rows));
  }

  private search(patient: number): number {
    return firstIndex(this.patients, (each) => each >= patient);
  }
}
