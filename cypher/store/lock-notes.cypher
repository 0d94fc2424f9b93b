// A new note gets an empty node, so that two writers of one id wait for each other.
UNWIND $ids AS id
MERGE (note:Note {id: id})
SET note.lock = true
REMOVE note.lock
WITH note
WHERE note.record IS NOT NULL
RETURN note {.id, .patientId, .text, .digest, .receivedAt, .record}
