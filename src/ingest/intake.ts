import { ChartlineError } from "../note/errors";
import { LIMITS } from "../note/limits";
import type { Note } from "../note/note";
import { parseNote } from "../note/parse-note";

export const INGEST_STATUSES = ["STORED", "UNCHANGED", "REFUSED"] as const;

export interface IngestResult {
  noteId: string;
  status: (typeof INGEST_STATUSES)[number];
  message?: string;
  /** Of a note that was not refused. */
  patientId?: string;
}

/** A note on its way in. All the notes of one run or request share `receivedAt`. */
export interface Delivery {
  note: Note;
  dayFirst: boolean;
  receivedAt: number;
}

export interface JobProgress {
  id: string;
  total: number;
  results: IngestResult[];
}

/** Where notes are handed in: this process, or a queue that workers serve. */
export interface Intake {
  /** Resolves once the note is durably stored or refused. */
  ingest(delivery: Delivery): Promise<IngestResult>;
  /** Starts a job and returns its id. Notes that were refused at the door count towards it. */
  submit(items: readonly (Delivery | IngestResult)[]): Promise<string>;
  progress(jobId: string): Promise<JobProgress | undefined>;
  waiting(): Promise<number>;
  /** Waits for the matching notes that this process has in hand, so that a deletion comes after them. */
  finish(matches: (note: Note) => boolean): Promise<unknown>;
  /** Finishes the work in hand. */
  close(): Promise<void>;
}

export const JOB_RETENTION_SECONDS = 7 * 86_400;

export const refusal = (noteId: string, message: string): IngestResult => ({ noteId, status: "REFUSED", message });

/** A long note counts as several towards the limit on waiting work, which so bounds memory too. */
export const weightOf = ({ text = "" }: Pick<Note, "text">): number => Math.ceil(text.length / 25_000) || 1;

let lastStamp = 0;
/** Microseconds since 1970, and never the same twice. */
export const newStamp = (): number => (lastStamp = Math.max(Date.now() * 1000, lastStamp + 1));

/** Checks a request's notes one by one, so that a bad one is refused alone. */
export async function admit(
  intake: Intake,
  notes: readonly Pick<Note, "id" | "text">[],
  dayFirst: boolean,
): Promise<(Delivery | IngestResult)[]> {
  if (notes.length > LIMITS.batchNotes)
    throw new ChartlineError("LIMIT", `A request may hold ${LIMITS.batchNotes} notes. Send them in smaller batches.`);
  const receivedAt = newStamp();
  if ((await intake.waiting()) + notes.reduce((sum, note) => sum + weightOf(note), 0) > LIMITS.waitingNotes) {
    throw new ChartlineError(
      "LIMIT",
      `At most ${LIMITS.waitingNotes} notes may be waiting. None of these was taken; send them again shortly.`,
    );
  }
  return notes.map((note) => {
    try {
      return { note: parseNote(note), dayFirst, receivedAt };
    } catch (error) {
      if (error instanceof ChartlineError) return refusal(note.id, error.message);
      throw error;
    }
  });
}

export const ingestAll = (intake: Intake, items: readonly (Delivery | IngestResult)[]): Promise<IngestResult[]> =>
  Promise.all(items.map(async (item) => ("note" in item ? intake.ingest(item) : item)));
