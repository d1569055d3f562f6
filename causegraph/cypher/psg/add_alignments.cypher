// Eq. 9: a weight is an alignment's share of all that come into its machine pair.
// $rows: [machine pair's key, [[native pair's key, count], ..]].
UNWIND $rows AS row
MATCH (machine:Pair {adaptation: $adaptation, key: row[0]})
WITH machine, row[1] AS incoming, reduce(total = 0.0, alignment IN row[1] | total + alignment[1]) AS total
UNWIND incoming AS alignment
MATCH (native:Pair {adaptation: $adaptation, key: alignment[0]})
CREATE (native)-[:ALIGNS_TO {count: alignment[1], weight: alignment[1] / total}]->(machine)
