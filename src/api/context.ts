import type { Intake } from "../ingest/intake";
import type { Review } from "../ingest/review";
import type { Charts } from "../query/charts";
import type { Caller } from "./access";
import type { Metrics } from "./metrics";

export interface Services {
  charts: Charts;
  intake: Intake;
  review: Review;
  dayFirst: boolean;
  /** Why the model cannot run, if it cannot. */
  modelFault: () => Error | undefined;
}

/** All that a resolver may use. */
export interface Context extends Services {
  caller: Caller;
  metrics: Metrics;
  audit: (action: string, patientIds: Iterable<string>) => void;
}
