// Who was exposed before they fell ill, by dates alone.
// :param {exposure: 'heparin', outcome: 'thrombocytopenia'}
MATCH (exposure:Concept {key: $exposure})<-[:HAS_CONCEPT]-(patient:Patient)-[:HAS_CONCEPT]->(outcome:Concept {key: $outcome})
WHERE exposure.latest < outcome.earliest
RETURN patient.id AS patientId, exposure.latest AS exposedBy, outcome.earliest AS illFrom
ORDER BY patientId
