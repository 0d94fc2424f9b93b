import type { DayRange } from "../note/calendar";
import type { Fact } from "../reason/cohort/facts";
import type { Candidate } from "../reason/cohort/rule";
import type { Candidates } from "./candidates";
import type { ConceptIndex } from "./concept-index";
import type { PostingList } from "./posting-list";
import { factsAt, spanAt } from "./postings";

const [EXPOSURE, OUTCOME] = [1, 2];

/** The candidates for one definition, as the concept index held them at one moment. It knows patients by number. */
export class IndexedCandidates {
  /** For each patient's number, which of the two their chart mentions. */
  private readonly marks: Uint8Array;

  private constructor(
    private readonly candidates: Candidates,
    readonly index: ConceptIndex,
    private readonly lists: PostingList[],
  ) {
    this.marks = new Uint8Array(index.patientIds.length);
    for (const { keys } of candidates.exposure) for (const term of keys) this.mark(lists[term], EXPOSURE);
    for (const { keys } of candidates.outcome) for (const term of keys) this.mark(lists[term], OUTCOME);
  }

  static async read(candidates: Candidates, index: ConceptIndex): Promise<IndexedCandidates> {
    const lists = await Promise.all(candidates.matches.map(({ key }) => index.read(key)));
    return new IndexedCandidates(candidates, index, lists);
  }

  withExposure(): number[] {
    return this.marked(EXPOSURE);
  }

  withBoth(): number[] {
    return this.marked(EXPOSURE | OUTCOME);
  }

  hasExposure(patient: number): boolean {
    return (this.marks[patient] & EXPOSURE) !== 0;
  }

  get(patient: number): Candidate {
    let span: DayRange | undefined;
    const factsUnder = (term: number): Fact[] => {
      const place = this.lists[term].placeOf(patient);
      if (place < 0) return [];
      span ??= spanAt(this.lists[term], place);
      return factsAt(this.lists[term], place);
    };
    return this.candidates.gather(this.index.patientIds[patient], factsUnder, () => span);
  }

  private mark({ patients }: PostingList, mark: number): void {
    for (let at = 0; at < patients.length; at++) this.marks[patients[at]] |= mark;
  }

  private marked(wanted: number): number[] {
    const found: number[] = [];
    for (let at = 0; at < this.marks.length; at++) if ((this.marks[at] & wanted) === wanted) found.push(at);
    return found;
  }
}
