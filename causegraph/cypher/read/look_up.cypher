// The terms and edges for a batch of questions, in one round trip.
// $names: ['rain', 'flood']. $links: [[[0], [1]]], each the positions in $names of causes and of effects.
// $adaptation: an adaptation's id, or null.
// Without the hints, a plan made while a type had few edges would go on scanning it after a load.
CALL () {
  UNWIND range(0, size($names) - 1) AS position
  OPTIONAL MATCH (t:Term {name: $names[position]})
  WITH position, t ORDER BY position
  RETURN collect(CASE WHEN t.totals IS NULL THEN -1 ELSE t.id END) AS ids, collect(t.totals) AS totals
}
CALL (ids) {
  UNWIND $links AS link
  WITH [i IN link[0] WHERE ids[i] >= 0 | ids[i] * 4294967296] AS causes, [i IN link[1] WHERE ids[i] >= 0 | ids[i]] AS effects
  UNWIND causes AS cause
  UNWIND effects AS effect
  RETURN collect(DISTINCT cause + effect) AS wanted
}
CALL (wanted) {
  UNWIND wanted AS key
  MATCH ()-[r:CAUSES {key: key}]->() USING INDEX SEEK r:CAUSES(key)
  RETURN collect([key, r.source, r.count]) AS edges
}
CALL (wanted) {
  UNWIND CASE WHEN $adaptation IS NULL THEN [] ELSE wanted END AS key
  MATCH ()-[r:CAUSES_ME {key: key}]->() USING INDEX SEEK r:CAUSES_ME(key) WHERE r.adaptation = $adaptation
  RETURN collect([key, r.strength]) AS overlay
}
MATCH (g:CauseGraph)
RETURN ids, totals, edges, overlay, g.revision AS revision
