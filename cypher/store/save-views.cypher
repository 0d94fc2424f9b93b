UNWIND $views AS row
MATCH (patient:Patient {id: row.patientId})
SET patient.lock = true
REMOVE patient.lock
WITH patient, row
WHERE patient.revision = row.revision AND patient.viewVersion <> row.version
SET patient.viewVersion = row.version
WITH patient, row
CALL (patient) {
  MATCH (patient)-[:HAS_VIEW|HAS_CONCEPT]->(old)
  DETACH DELETE old
}
CREATE (patient)-[:HAS_VIEW]->(:View {revision: row.revision, version: row.version, packed: row.view})
FOREACH (posting IN row.postings |
  CREATE (patient)-[:HAS_CONCEPT]->(:Concept {
    key: posting[0],
    entry: posting[1],
    name: posting[2],
    rank: toInteger(posting[3]),
    earliest: posting[4],
    latest: posting[5]
  })
)
RETURN collect(row.patientId)
