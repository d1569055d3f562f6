// $rows: [cause id, [effect ids], [counts]]. The batch's keys are kept, so that removal need not search the graph.
MATCH (:Source {id: $source, state: 'loading'})
CREATE (:EdgeBatch {source: $source, keys: $keys})
WITH *
UNWIND $rows AS row
MATCH (c:Term {id: row[0]})
UNWIND range(0, size(row[1]) - 1) AS i
MATCH (e:Term {id: row[1][i]})
CREATE (c)-[:CAUSES {key: row[0] * 4294967296 + row[1][i], source: $source, count: row[2][i]}]->(e)
