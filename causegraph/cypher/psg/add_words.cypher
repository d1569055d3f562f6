// Word alignments, for pairs that were never aligned. $rows: [machine term, native term, weight].
UNWIND $rows AS row
MATCH (machine:Term {name: row[0]}) MATCH (native:Term {name: row[1]})
CREATE (machine)-[:STANDS_FOR {adaptation: $adaptation, weight: row[2]}]->(native)
