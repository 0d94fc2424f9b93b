import type { DayRange } from "../note/calendar";
import type { Candidate } from "../reason/cohort/rule";
import type { Candidates } from "./candidates";
import type { ConceptIndex } from "./concept-index";
import type { PostingList } from "./posting-list";

const [EXPOSURE, OUTCOME] = [1, 2];

/** The candidates for one definition, as the concept index held them at one moment. */
export class IndexedCandidates {
  /** For each patient's number, which of the two their chart mentions. */
  private readonly marks: Uint8Array;

  private constructor(
    private readonly candidates: Candidates,
    private readonly index: ConceptIndex,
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

  withExposure(): string[] {
    return this.marked(EXPOSURE);
  }

  withBoth(): string[] {
    return this.marked(EXPOSURE | OUTCOME);
  }

  hasExposure(patientId: string): boolean {
    return (this.marks[this.index.numberOf(patientId)] & EXPOSURE) !== 0;
  }

  get(patientId: string): Candidate {
    const patient = this.index.numberOf(patientId);
    let span: DayRange | undefined;
    const found = this.candidates.gather(patientId, (term) => {
      const content = this.lists[term].find(patient)?.content;
      span ??= content?.observed;
      return content?.facts ?? [];
    });
    if (span && !found.observed.length) found.observed = [span];
    return found;
  }

  private mark({ patients }: PostingList, mark: number): void {
    for (let at = 0; at < patients.length; at++) this.marks[patients[at]] |= mark;
  }

  private marked(wanted: number): string[] {
    const [{ marks }, { patientIds }, found] = [this, this.index, [] as string[]];
    for (let at = 0; at < marks.length; at++) if ((marks[at] & wanted) === wanted) found.push(patientIds[at]);
    return found;
  }
}
