MATCH (note:Note)
WHERE note.id IN $ids AND note.record IS NULL
DELETE note
