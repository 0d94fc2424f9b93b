import { join } from "node:path";

export const PACKAGE = join(__dirname, "../..");
export const LEXICON = join(PACKAGE, "lexicon");
export const DEMO_NOTES = join(PACKAGE, "examples/patients.jsonl");
export const PAGE = join(PACKAGE, "dist/web");

/** Inside the data folder. */
export const STORE_FILE = "chartline.db";
export const TOKEN_FILE = "token";
export const AUDIT_FILE = "audit.log";
