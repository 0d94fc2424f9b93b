MATCH (note:Note)
WHERE note.model > $after
RETURN note.model
ORDER BY note.model
LIMIT 1
