import { z } from "zod";
import { LIMITS } from "../../note/limits";
import { isoDate, optional, parseWith } from "../../note/parse-note";

export const SELECTIONS = ["FIRST", "LAST", "ANY"] as const;
export type Selection = (typeof SELECTIONS)[number];

const name = z.string().trim().min(1, "is empty").max(LIMITS.termLength);
const terms = z.array(name).min(1, "needs at least one term").max(LIMITS.cohortTerms);
const atLeast = (least: number): ReturnType<typeof optional<number>> => optional(z.int().min(least));

const criterion = z
  .strictObject({
    name,
    terms,
    exclude: optional(z.boolean()),
    fromDay: optional(z.int()),
    toDay: optional(z.int()),
    minCount: atLeast(1),
  })
  .refine(({ fromDay = -Infinity, toDay = Infinity }) => fromDay <= toDay, "fromDay is after toDay");

// Strict, because a misspelled limit that was ignored would quietly change who is in the cohort.
const schema = z
  .strictObject({
    name: optional(name),
    conceptSets: optional(z.array(z.strictObject({ name, terms, except: optional(terms) })).max(LIMITS.cohortParts)),
    exposure: terms,
    outcome: terms,
    exposureOccurrence: optional(z.enum(SELECTIONS)),
    outcomeOccurrence: optional(z.enum(SELECTIONS)),
    minExposures: atLeast(1),
    minOutcomes: atLeast(1),
    minDays: atLeast(0),
    maxDays: atLeast(0),
    minHours: atLeast(0),
    maxHours: atLeast(0),
    criteria: optional(z.array(criterion).max(LIMITS.cohortParts)),
    washoutDays: atLeast(0),
    observationPeriods: optional(z.array(z.strictObject({ patientId: z.string(), start: isoDate, end: isoDate }))),
    minConfidence: optional(z.number().min(0).max(1)),
    patientIds: optional(z.array(z.string())),
  })
  .refine(({ minDays = 0, maxDays = Infinity }) => minDays <= maxDays, "minDays is above maxDays")
  .refine(({ minHours = 0, maxHours = Infinity }) => minHours <= maxHours, "minHours is above maxHours");

export type Definition = z.infer<typeof schema>;

export const parseDefinition = (value: unknown): Definition => parseWith(schema, value);
