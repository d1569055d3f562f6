// The sentences behind each of $pairs ([cause, effect]), found from the end that has fewer.
UNWIND $pairs AS pair
MATCH (c:Term {name: pair[0]}), (e:Term {name: pair[1]})
WITH pair, c, e, COUNT { (c)<-[:HAS_CAUSE]-() } <= COUNT { (e)<-[:HAS_EFFECT]-() } AS by_cause
CALL (c, e, by_cause) {
  CALL (c, e, by_cause) {
    WITH * WHERE by_cause
    MATCH (c)<-[:HAS_CAUSE]-(s:Evidence) WHERE EXISTS { (s)-[:HAS_EFFECT]->(e) } RETURN s
    UNION ALL
    WITH * WHERE NOT by_cause
    MATCH (e)<-[:HAS_EFFECT]-(s:Evidence) WHERE EXISTS { (s)-[:HAS_CAUSE]->(c) } RETURN s
  }
  WITH s WHERE s.cue IS NOT NULL AND $weights[toIntegerOrNull(s.source)] > 0
  ORDER BY s.document, s.location, s.text LIMIT $limit
  RETURN collect(s {.source, .document, .location, .text, .cue}) AS sentences
}
RETURN pair, sentences
