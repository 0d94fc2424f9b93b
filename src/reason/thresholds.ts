/** Confidences at which the reasoner acts. */
export const SURE = {
  /** Below this a claim is more likely wrong than right, and takes no part. */
  enough: 0.5,
  /** For a link to a written date to go in ahead of all that is counted or inferred. */
  written: 0.7,
  /** For a link to a second date to make a second occurrence. */
  link: 0.8,
  order: 0.7,
  phase: 0.6,
  /** To date an event by its note. */
  today: 0.7,
  /** For a phase alone to tell two episodes of one thing apart. */
  episode: 0.99,
  /** To take two differently worded mentions for one event. */
  same: 0.6,
  /** To answer OVERLAP. */
  overlap: 0.8,
} as const;

/** Claims go in from the highest priority down. By default a claim's priority is its confidence. */
export const PRIORITY = {
  correction: 4,
  writtenDate: 1,
  /** Repeats are merged at this point, so a less sure claim cannot split one occurrence into two. */
  merge: 0.8,
  /** These scale a confidence: a stated order yields to a counted date, and a phase to both. */
  order: 0.6,
  phase: 0.7,
} as const;

/** What each step through an OVERLAP link leaves of an order's confidence. */
export const OVERLAP_DECAY = 0.8;
