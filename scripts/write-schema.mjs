// Emits the SDL from the built code. A test checks that the two agree.
import { writeFileSync } from "node:fs";
import { printSchema } from "graphql";
import { buildSchema } from "../dist/api/schema.js";

writeFileSync("schema/schema.graphql", `${printSchema(buildSchema())}\n`);
