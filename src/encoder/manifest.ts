import { z } from "zod";
import { RELATIONS, TIMEML_RELATIONS } from "../note/note";

export const MARKER_STRATEGIES = ["NONE", "POS", "DEFAULT", "EVENT", "EVENT_POS", "EVENT_TIMEX", "EVENT_TIMEX_POS"] as const;
export const LAYOUTS = ["packed", "per-pair"] as const;

/** Raised whenever the tensors that TypeScript builds change, since weights only fit the encoding they learned. */
export const ENCODING_VERSION = 1;

/** How a model was trained to see a note. Serving must build its tensors the same way. */
export const settingsSchema = z.object({
  encoding: z.literal(ENCODING_VERSION),
  encoder: z.string(),
  layout: z.enum(LAYOUTS),
  markers: z.enum(MARKER_STRATEGIES),
  /** The paper's W: sentences of context added outward. */
  outerContext: z.int().min(0),
  /** The paper's V: sentences kept between two mentions, in the per-pair layout. */
  innerContext: z.int().min(0),
  maxTokens: z.int().min(64).max(512),
  relations: z.array(z.enum([...RELATIONS, ...TIMEML_RELATIONS])),
});

export const manifestSchema = settingsSchema.extend({
  /** The SHA-256 of each file. */
  files: z.record(z.string(), z.string()),
});

export type Settings = z.infer<typeof settingsSchema>;
export type Manifest = z.infer<typeof manifestSchema>;
