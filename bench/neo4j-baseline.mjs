// The peer: @neo4j/graphql over the same graph, ordering by dates and by variable-length paths of TLINKs.
import { ApolloServer } from "@apollo/server";
import { expressMiddleware } from "@as-integrations/express5";
import { Neo4jGraphQL } from "@neo4j/graphql";
import express from "express";
import neo4j from "neo4j-driver";

const dated = (name, filter = "") =>
  `MATCH (this)-[:HAS_NOTE]->()-[:MENTIONS]->(${name}:EVENT ${filter})-[:TLINK]->(${name}Time:TIME)`;
const leadsTo = (a, b) => `(${a})-[:TLINK*1.. {relation: 'BEFORE'}]->(${b})`;
const earlier = `${dated("h", "{text: $term}")} WITH this, h, hTime ORDER BY hTime.value LIMIT 1
  CALL (this, h, hTime) {
    ${dated("e")} WHERE eTime.value < hTime.value RETURN e, eTime
    UNION
    MATCH ${leadsTo("e", "h")} MATCH (e)-[:TLINK]->(eTime:TIME) RETURN e, eTime
  }
  WITH e, eTime ORDER BY eTime.value, e.start
  WITH collect(e.text) AS names RETURN {totalCount: size(names), names: names[..50]} AS result`;
const order = `${dated("a", "{text: $a}")} WITH this, a, aTime ORDER BY aTime.value LIMIT 1
  ${dated("b", "{text: $b}")} WITH a, aTime, b, bTime ORDER BY bTime.value LIMIT 1
  RETURN CASE WHEN aTime.value < bTime.value OR EXISTS { ${leadsTo("a", "b")} } THEN 'BEFORE'
    WHEN bTime.value < aTime.value OR EXISTS { ${leadsTo("b", "a")} } THEN 'AFTER' ELSE 'UNKNOWN' END AS result`;
const cohort = `MATCH (e:EVENT {text: $exposure}), ${leadsTo("e", "o:EVENT {text: $outcome}")}
  MATCH (note)-[:MENTIONS]->(e) WITH DISTINCT note.patientId AS id ORDER BY id
  WITH collect(id) AS ids RETURN {totalCount: size(ids), names: ids[..50]} AS result`;
const cypher = (statement) => `@cypher(statement: """${statement}""", columnName: "result")`;

const typeDefs = `
  type Listing @node @query(read: false, aggregate: false) { totalCount: Int!, names: [String!]! }
  type Patient @node {
    id: ID!
    before(term: String!): Listing ${cypher(earlier)}
    order(a: String!, b: String!): String ${cypher(order)}
  }
  type Query { cohort(exposure: String!, outcome: String!): Listing ${cypher(cohort)} }`;

const driver = neo4j.driver(process.env.NEO4J_URI, neo4j.auth.basic("neo4j", process.env.NEO4J_PASSWORD));
await driver.executeQuery("CREATE INDEX baseline_event IF NOT EXISTS FOR (event:EVENT) ON (event.text)");
await driver.executeQuery("CALL db.awaitIndexes()");
const apollo = new ApolloServer({ schema: await new Neo4jGraphQL({ typeDefs, driver }).getSchema() });
await apollo.start();
const context = async () => ({ sessionConfig: { database: "neo4j" } });
const server = express()
  .use(express.json(), expressMiddleware(apollo, { context }))
  .listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
