import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { ChartlineError, messageOf } from "../note/errors";
import { parseWith } from "../note/parse-note";
import { RELATIONS, TIMEML_RELATIONS } from "../note/note";

export const MARKER_STRATEGIES = [
  "NONE",
  "POS",
  "DEFAULT",
  "EVENT",
  "EVENT_POS",
  "EVENT_TIMEX",
  "EVENT_TIMEX_POS",
] as const;
export const LAYOUTS = ["packed", "per-pair"] as const;

/** Raised whenever the tensors that TypeScript builds change, since weights only fit the encoding they learned. */
export const ENCODING_VERSION = 1;

/** The encoder reads each token as a row of id, position, shape, section and marker. */
export const ROW_WIDTH = 5;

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

const manifestSchema = settingsSchema.extend({
  /** Added to the logit of each relation, so that a rare label is not always outvoted. */
  relationBias: z.array(z.number()),
  /** The SHA-256 of each file. */
  files: z.record(z.string(), z.string()),
});

export type Settings = z.infer<typeof settingsSchema>;
export type Manifest = z.infer<typeof manifestSchema>;

export const SHIPPED_MODELS = join(__dirname, "../../models/shipped");

const sha256 = (content: Buffer | string): string => createHash("sha256").update(content).digest("hex");

export const modelId = (manifest: Manifest): string => sha256(JSON.stringify(manifest)).slice(0, 12);

/** Vouches for the model files that the folder now holds. */
export function writeManifest(folder: string, settings: Omit<Manifest, "files">): void {
  const names = readdirSync(folder).filter((name) => /\.(onnx|bin|json)$/.test(name) && name !== "manifest.json");
  const files = Object.fromEntries(names.sort().map((name) => [name, sha256(readFileSync(join(folder, name)))]));
  writeFileSync(join(folder, "manifest.json"), `${JSON.stringify({ ...settings, files }, null, 2)}\n`);
}

/** Checks every file, since damaged weights would still load, and answer wrongly. */
export function readManifest(folder: string): Manifest {
  try {
    const manifest = parseWith(manifestSchema, JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8")));
    for (const [name, digest] of Object.entries(manifest.files)) {
      if (sha256(readFileSync(join(folder, name))) !== digest) throw new Error(`${name} does not match its checksum`);
    }
    return manifest;
  } catch (error) {
    const remedy = "Reinstall Chartline, or point --models at a folder that chartline train wrote";
    throw new ChartlineError(
      "UNAVAILABLE",
      `The model in ${folder} is missing or damaged (${messageOf(error)}). ${remedy}.`,
    );
  }
}
