import { z } from "zod";
import { dayRange, parseOffset } from "./calendar";
import { badInput } from "./errors";
import { LIMITS } from "./limits";
import * as vocabulary from "./note";

/** Checks a value against a schema, and says in one line what is wrong with it. */
export function parseWith<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value, { error: ({ input }) => (input == null ? "is missing" : undefined) });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw badInput(path.length ? `${path.join(".")}: ${message}` : message);
}

/** Exports and GraphQL clients write an absent value as null or as an empty string. */
export const optional = <T>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> =>
  z.preprocess((value) => (value === null || value === "" ? undefined : value), schema.optional()).optional();

// Neither store can keep half of a surrogate pair, and U+FFFD in its place keeps every offset.
const wellFormed = (text: string): string => text.replace(/\p{Surrogate}/gu, "\uFFFD");

const id = z.preprocess(
  (value) => (Number.isSafeInteger(value) ? String(value) : value),
  z
    .string()
    .min(1, "is empty")
    .max(LIMITS.idLength)
    .regex(/^[^\p{Cc}\p{Surrogate}]*$/u, "holds a control character"),
);

/** A zone is dropped, not applied: "yesterday" counts from the writer's own calendar. */
export const isoDate = z
  .string()
  .transform((text) =>
    text.trim().replace(/^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d(\.\d+)?)? ?(Z|[+-]\d\d(:?\d\d)?)?$/, "$1T$2"),
  )
  .refine(dayRange, "is not a real date in ISO 8601 form, such as 2022-03-20 or 2022-03-20T14:30");

const confidence = optional(z.number().min(0).max(1));
const span = { id, start: z.int().min(0), end: z.int().min(1) };

const mention = z.discriminatedUnion("kind", [
  z.object({
    ...span,
    kind: z.literal("EVENT"),
    type: optional(z.enum(vocabulary.EVENT_TYPES)),
    polarity: optional(z.enum(vocabulary.POLARITIES)),
    modality: optional(z.enum(vocabulary.MODALITIES)),
    experiencer: optional(z.enum(vocabulary.EXPERIENCERS)),
    phase: optional(z.enum(vocabulary.PHASES)),
    phaseConfidence: confidence,
    repeat: optional(z.boolean()),
  }),
  z.object({
    ...span,
    kind: z.literal("TIME"),
    type: optional(z.enum(vocabulary.TIME_TYPES)),
    value: optional(z.string()),
    section: optional(z.enum(vocabulary.SECTION_TIMES)),
    anchor: optional(id),
    anchorConfidence: confidence,
    fromEnd: optional(z.boolean()),
    offset: optional(z.string().refine(parseOffset, "is not a signed ISO duration of one unit, such as -P2D")),
    margin: optional(z.int().min(0)),
    today: optional(z.boolean()),
  }),
]);

const link = z.object({
  from: id,
  to: id,
  relation: optional(z.enum([...vocabulary.RELATIONS, ...vocabulary.TIMEML_RELATIONS])),
  detail: optional(z.enum(vocabulary.DETAILS)),
  confidence,
  source: optional(z.enum(vocabulary.LINK_SOURCES)),
  direct: optional(z.boolean()),
});

const note = z.object({
  id,
  patientId: id,
  date: optional(isoDate),
  type: optional(z.string().max(LIMITS.idLength).transform(wellFormed)),
  admission: optional(isoDate),
  discharge: optional(isoDate),
  text: z
    .string()
    .regex(/\S/, "is empty")
    .refine((text) => Buffer.byteLength(text) <= LIMITS.noteBytes, "is over the limit of 1 MB; split the note")
    .transform(wellFormed),
  mentions: optional(z.array(mention)),
  links: optional(z.array(link)),
});

/** The one gate through which every note enters, from any file or from GraphQL. */
export function parseNote(value: unknown): vocabulary.Note {
  const parsed: vocabulary.Note = parseWith(note, value);
  const { mentions = [], links = [], text } = parsed;
  const ids = new Set<string>();
  for (const { id, start, end } of mentions) {
    if (ids.has(id)) throw badInput(`two mentions have the id "${id}"`);
    if (start >= end || end > text.length) throw badInput(`mention "${id}" is not a span of the text`);
    ids.add(id);
  }
  for (const { from, to } of links) {
    const unknown = [from, to].find((end) => !ids.has(end));
    if (unknown !== undefined) throw badInput(`a link names "${unknown}", which is not a mention`);
    if (from === to) throw badInput(`a link joins "${from}" to itself`);
  }
  const implied: readonly string[] = vocabulary.IMPLIED_ANCHORS;
  for (const { id, anchor } of mentions.filter(vocabulary.isTime)) {
    if (anchor === undefined || implied.includes(anchor)) continue;
    if (!ids.has(anchor) || anchor === id) throw badInput(`the anchor of "${id}" is not another mention`);
  }
  return parsed;
}
