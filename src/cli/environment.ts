import { z } from "zod";
import { optional, parseWith } from "../note/parse-note";
import type { Neo4jSettings } from "../store/neo4j-store";

const tokens = optional(z.string().regex(/^[\x20-\x7E\n]*$/, "must be plain ASCII"))
  .transform((list) => list?.split(/\s+/).filter(Boolean) ?? [])
  .refine(
    (list) => list.length < 2 || list.every(({ length }) => length >= 16),
    "has spaces, which separate tokens; each of several must have at least 16 characters",
  );

const schema = z
  .object({
    NEO4J_URI: optional(
      z.string().regex(/^(bolt|neo4j)(\+ss?c?)?:\/\/[^@]+$/, "must look like bolt://host:7687 or neo4j://host:7687"),
    ),
    NEO4J_USERNAME: optional(z.string()),
    NEO4J_PASSWORD: optional(z.string()),
    NEO4J_DATABASE: optional(z.string()),
    REDIS_URL: optional(z.string().regex(/^rediss?:\/\/./, "must look like redis://host:6379")),
    CHARTLINE_TOKEN: tokens,
    CHARTLINE_READ_TOKEN: tokens,
  })
  .refine(
    (env) => !env.REDIS_URL || env.NEO4J_URI,
    "REDIS_URL needs NEO4J_URI, since workers must all write to one database",
  )
  .refine(
    (env) => !env.CHARTLINE_READ_TOKEN.some((token) => env.CHARTLINE_TOKEN.includes(token)),
    "A token cannot be both CHARTLINE_TOKEN and CHARTLINE_READ_TOKEN",
  );

export interface Environment {
  neo4j?: Neo4jSettings;
  redisUrl?: string;
  tokens: { write: string[]; read: string[] };
}

/** Secrets and addresses come from the environment, where a process list does not show them. */
export function readEnvironment(variables: NodeJS.ProcessEnv = process.env): Environment {
  const env = parseWith(schema, { ...variables });
  return {
    neo4j: env.NEO4J_URI
      ? { uri: env.NEO4J_URI, username: env.NEO4J_USERNAME, password: env.NEO4J_PASSWORD, database: env.NEO4J_DATABASE }
      : undefined,
    redisUrl: env.REDIS_URL,
    tokens: { write: env.CHARTLINE_TOKEN, read: env.CHARTLINE_READ_TOKEN },
  };
}
