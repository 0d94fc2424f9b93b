UNWIND $patientIds AS patientId
MATCH (patient:Patient {id: patientId})-[:HAS_VIEW]->(view)
WHERE view.revision = patient.revision AND view.version = $version
RETURN [patientId, view.packed]
