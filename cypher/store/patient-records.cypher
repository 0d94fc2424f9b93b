// Neo4j has no snapshots, so the lock is what makes the notes match the revision.
UNWIND $patientIds AS patientId
MATCH (patient:Patient {id: patientId})
SET patient.lock = true
REMOVE patient.lock
WITH patient
// Deleted while this waited for the lock.
WHERE patient.revision IS NOT NULL
RETURN {
  patientId: patient.id,
  revision: patient.revision,
  rows: [(patient)-[:HAS_NOTE]->(note) | note {.id, .patientId, .text, .digest, .receivedAt, .record}]
}
