UNWIND $notes AS row
MATCH (note:Note {id: row.note.id})
MERGE (patient:Patient {id: row.note.patientId})
SET patient.revision = randomUUID(), patient.viewVersion = ''
FOREACH (_ IN CASE WHEN note.record IS NULL THEN [1] ELSE [] END | CREATE (patient)-[:HAS_NOTE]->(note))
SET note = row.note
WITH note, row
CALL (note) {
  MATCH (note)-[:MENTIONS]->(old)
  DETACH DELETE old
}
CALL (note, row) {
  UNWIND row.events AS properties
  CREATE (note)-[:MENTIONS]->(event:EVENT)
  SET event = properties
  RETURN collect(event) AS events
}
CALL (note, row) {
  UNWIND row.times AS properties
  CREATE (note)-[:MENTIONS]->(time:TIME)
  SET time = properties
  RETURN collect(time) AS times
}
// A link names its ends by their place in this list, which saves an index on mentions.
WITH row, events + times AS mentions
UNWIND row.links AS link
WITH mentions[link[0]] AS source, mentions[link[1]] AS target, link
CREATE (source)-[:TLINK {relation: link[2], detail: link[3], confidence: link[4], source: link[5]}]->(target)
