MATCH (patient:Patient)
WHERE patient.id > $after
WITH patient.id AS id
ORDER BY id
LIMIT toInteger($limit)
RETURN collect(id)
