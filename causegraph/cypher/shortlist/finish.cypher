// Drop the edges of $names that are on no list, and bring the others' figures up to date.
UNWIND $names AS name
MATCH (t:Term {name: name})
CALL (t) { MATCH (t)-[l:LEADS_TO]-() WHERE NOT (l.for_cause OR l.for_effect) DELETE l }
CALL (t) {
  MATCH (t)-[l:LEADS_TO]-() WHERE l.for_cause IS NOT NULL
  WITH l, startNode(l) AS c, endNode(l) AS e
  SET l.strength = c.cause_weight * l.count * e.effect_weight,
      l.relevance = l.count * l.count / (c.cause_count + e.effect_count)
}
WITH t WHERE $scanned OR COUNT { (t)-[:CAUSES]-() } <= $scan
SET t.churn = 0.0
