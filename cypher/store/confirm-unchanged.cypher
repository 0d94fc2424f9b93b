UNWIND $notes AS sent
MATCH (note:Note {id: sent.id})
WHERE note.digest = sent.digest
SET note.lock = true
REMOVE note.lock
// Checked again, now that the note is locked.
WITH note, sent
WHERE note.digest = sent.digest
SET note.receivedAt = CASE WHEN note.receivedAt < sent.receivedAt THEN sent.receivedAt ELSE note.receivedAt END
RETURN note.id
