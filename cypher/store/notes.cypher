MATCH (note:Note)
WHERE note.id > $after
WITH note
ORDER BY note.id
LIMIT toInteger($limit)
RETURN note {.id, .patientId, .text, .digest, .receivedAt, .record}
