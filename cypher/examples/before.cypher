// What began before a concept did, by dates alone. GraphQL also uses the order that notes state within one day.
// :param {patientId: 'demo-hit', key: 'heparin'}
MATCH (patient:Patient {id: $patientId})-[:HAS_CONCEPT]->(reference:Concept {key: $key})
MATCH (patient)-[:HAS_CONCEPT]->(earlier:Concept)
WHERE earlier.latest < reference.earliest
RETURN DISTINCT earlier.rank AS rank, earlier.name AS name, earlier.latest AS latest
ORDER BY rank
