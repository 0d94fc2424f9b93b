import type { IngestResult, Intake } from "../ingest/intake";
import type { Review } from "../ingest/review";
import type { Note } from "../note/note";
import type { Audit, Charts } from "../query/charts";
import type { Caller } from "./access";
import type { Metrics } from "./metrics";

export interface Upload {
  name: string;
  base64: string;
  patientId?: string | null;
  date?: string | null;
}

export interface Services {
  charts: Charts;
  intake: Intake;
  review: Review;
  dayFirst: boolean;
  /** The notes in a file, and a refusal for each record that is not one. */
  readUpload: (upload: Upload) => Promise<{ notes: Note[]; refused: IngestResult[] }>;
  /** Why the model cannot run, if it cannot. */
  modelFault: () => Error | undefined;
}

/** All that a resolver may use. */
export interface Context extends Services {
  caller: Caller;
  metrics: Metrics;
  audit: Audit;
}
