// One batch of the edges of a source that came over Bolt.
MATCH (b:EdgeBatch {source: $source}) WITH b LIMIT 1
CALL (b) { UNWIND b.keys AS key MATCH ()-[r:CAUSES {key: key}]->() USING INDEX SEEK r:CAUSES(key) WHERE r.source = $source DELETE r }
DELETE b
RETURN count(*) AS deleted
