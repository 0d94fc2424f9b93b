import type { GraphQLSchema } from "graphql";
import "reflect-metadata";
import { buildSchemaSync } from "type-graphql";
import { CohortResolver } from "./resolvers/cohort";
import { ConceptResolver } from "./resolvers/concept";
import { IngestResolver } from "./resolvers/ingest";
import { NoteResolver } from "./resolvers/note";
import { PatientResolver } from "./resolvers/patient";

export const buildSchema = (): GraphQLSchema =>
  buildSchemaSync({ resolvers: [PatientResolver, CohortResolver, NoteResolver, ConceptResolver, IngestResolver] });
