/** Every limit, as `docs/limits.md` states them. */
export const LIMITS = {
  noteBytes: 1_048_576,
  recordBytes: 64 * 1_048_576,
  idLength: 256,
  batchNotes: 1000,
  bodyBytes: 16 * 1_048_576,
  waitingNotes: 5000,
  pageSize: 1000,
  queryTokens: 5000,
  queryCost: 200_000,
  termLength: 200,
  cohortTerms: 2000,
  cohortParts: 50,
} as const;
