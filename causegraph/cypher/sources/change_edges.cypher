// $rows: [cause id, effect id, what its count in $source changes by]. New edges' keys are kept for the source's removal.
UNWIND $rows AS row
WITH row, row[0] * 4294967296 + row[1] AS key
CALL (row, key) {
  OPTIONAL MATCH ()-[r:CAUSES {key: key}]->() USING INDEX SEEK r:CAUSES(key) WHERE r.source = $source
  FOREACH (_ IN CASE WHEN r IS NOT NULL THEN [1] END | SET r.count = r.count + row[2])
  WITH r, r IS NULL AS is_new
  FOREACH (_ IN CASE WHEN r.count < 1e-7 THEN [1] END | DELETE r)
  RETURN is_new
}
WITH row, key WHERE is_new
MATCH (c:Term {id: row[0]}), (e:Term {id: row[1]})
CREATE (c)-[:CAUSES {key: key, source: $source, count: row[2]}]->(e)
WITH collect(key) AS keys WHERE size(keys) > 0
CREATE (:EdgeBatch {source: $source, keys: keys})
