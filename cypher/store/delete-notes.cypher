// Deletes one of a patient's notes, or all of them where $noteId is null, and all that was derived from them.
MATCH (patient:Patient {id: $patientId})
SET patient.revision = randomUUID(), patient.viewVersion = ''
WITH patient
CALL (patient) {
  MATCH (patient)-[:HAS_NOTE]->(note)
  WHERE $noteId IS NULL OR note.id = $noteId
  OPTIONAL MATCH (note)-[:MENTIONS]->(mention)
  DETACH DELETE mention, note
}
CALL (patient) {
  MATCH (patient)-[:HAS_VIEW|HAS_CONCEPT]->(derived)
  DETACH DELETE derived
}
CALL (patient) {
  WITH patient
  WHERE NOT EXISTS { (patient)-[:HAS_NOTE]->() }
  DELETE patient
}
RETURN $patientId
