MATCH (concept:Concept)
WHERE concept.key STARTS WITH $prefix AND concept.key > $after
WITH concept.key AS key, count(concept.rank) AS patients
ORDER BY key
LIMIT toInteger($limit)
RETURN {key: key, patients: patients}
