// Each term's most relevant effects ($forward) or causes, among the sources that have a weight in $weights.
// A term with more than $scan edges is not scanned: its candidates come from LEADS_TO.
UNWIND $names AS name
MATCH (t:Term {name: name})
WITH name, t, reduce(total = 0.0, i IN range(0, size(t.totals) - 1, 3) |
  total + coalesce($weights[toInteger(t.totals[i])], 0.0) * t.totals[i + CASE WHEN $forward THEN 1 ELSE 2 END]) AS own
CALL (t, own) {
  WITH CASE WHEN $forward THEN COUNT { (t)-[:CAUSES]->() } ELSE COUNT { (t)<-[:CAUSES]-() } END <= $scan AS scan
  CALL (t, scan) {
    WITH * WHERE scan AND $forward
    MATCH (t)-[r:CAUSES]->(other) RETURN other, r
    UNION ALL
    WITH * WHERE scan AND NOT $forward
    MATCH (t)<-[r:CAUSES]-(other) RETURN other, r
    UNION ALL
    WITH * WHERE NOT scan
    CALL (t) {
      WITH * WHERE $forward
      MATCH (t)-[l:LEADS_TO]->(other) WHERE l.for_cause IS NOT NULL RETURN other, l.relevance AS relevance
      UNION ALL
      WITH * WHERE NOT $forward
      MATCH (t)<-[l:LEADS_TO]-(other) WHERE l.for_cause IS NOT NULL RETURN other, l.relevance AS relevance
    }
    WITH other ORDER BY relevance DESC LIMIT 2 * $limit
    WITH other, CASE WHEN $forward THEN t.id * 4294967296 + other.id ELSE other.id * 4294967296 + t.id END AS key
    MATCH ()-[r:CAUSES {key: key}]->() USING INDEX SEEK r:CAUSES(key) RETURN other, r
  }
  WITH other, r WHERE r.key IS :: INTEGER NOT NULL
  WITH other, sum(r.count * coalesce($weights[r.source], 0.0)) AS count
  WHERE count > 0 AND other <> t
  WITH other, count, other.totals AS totals
  WITH other, count, count * count / (own + reduce(total = 0.0, i IN range(0, size(totals) - 1, 3) |
    total + coalesce($weights[toInteger(totals[i])], 0.0) * totals[i + CASE WHEN $forward THEN 2 ELSE 1 END])) AS relevance
  ORDER BY relevance DESC, other.name LIMIT $limit
  RETURN collect([other.name, count, relevance]) AS neighbours
}
RETURN name, neighbours
