// $rows: [document, location, text, cue, [cause names], [effect names]].
MATCH (:Source {id: $source, state: 'loading'})
UNWIND $rows AS row
CREATE (s:Evidence {source: $source, document: row[0], location: row[1], text: row[2], cue: row[3]})
WITH *
CALL (s, row) { UNWIND row[4] AS name MATCH (t:Term {name: name}) CREATE (s)-[:HAS_CAUSE]->(t) }
CALL (s, row) { UNWIND row[5] AS name MATCH (t:Term {name: name}) CREATE (s)-[:HAS_EFFECT]->(t) }
