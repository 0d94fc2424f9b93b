// A patient's timeline: the first occurrence of each concept, in order.
// :param {patientId: 'demo-hit'}
MATCH (:Patient {id: $patientId})-[:HAS_CONCEPT]->(concept:Concept)
WHERE concept.rank IS NOT NULL
RETURN DISTINCT concept.rank AS rank, concept.name AS name, concept.earliest AS earliest, concept.latest AS latest
ORDER BY rank
