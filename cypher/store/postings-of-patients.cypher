UNWIND $patientIds AS patientId
MATCH (patient:Patient {id: patientId})
RETURN collect(head([(patient)-[:HAS_CONCEPT]->(concept) WHERE concept.key = $key | concept.entry]))
