// The order of events that one note states, straight from its TLINKs.
// :param {noteId: 'demo-hit-3'}
MATCH (:Note {id: $noteId})-[:MENTIONS]->(a:EVENT)-[link:TLINK]->(b:EVENT)
WHERE link.relation IN ['BEFORE', 'AFTER']
RETURN a.text AS event, link.relation AS relation, b.text AS other, link.confidence AS confidence
ORDER BY a.start, b.start
