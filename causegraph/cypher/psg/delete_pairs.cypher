// Some of an adaptation's pairs, with their overlay edges.
MATCH (p:Pair {adaptation: $adaptation}) WHERE p.key >= 0 WITH p LIMIT 5000
CALL (p) { MATCH ()-[r:CAUSES_ME {key: p.key}]->() USING INDEX SEEK r:CAUSES_ME(key) WHERE r.adaptation = $adaptation DELETE r }
DETACH DELETE p
RETURN count(*) AS deleted
