// The nodes of the causality-space graph (Algorithm 2). $rows: [cause id, effect id, native score, slot or null].
UNWIND $rows AS row
MATCH (c:Term {id: row[0]}) MATCH (e:Term {id: row[1]})
CREATE (c)<-[:HAS_CAUSE]-(:Pair {
  adaptation: $adaptation, key: row[0] * 4294967296 + row[1], cause: c.name, effect: e.name,
  caption: c.name + ' → ' + e.name, native: row[2], score: row[2], slot: row[3]
})-[:HAS_EFFECT]->(e)
