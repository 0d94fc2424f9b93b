MATCH (note:Note {id: $id})
RETURN note {.id, .patientId, .text, .digest, .receivedAt, .record}
