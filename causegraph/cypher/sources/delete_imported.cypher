// The edges of a source that came through the offline importer, found from its causes.
// Given the test of `r.key`, the planner may scan the key index once for each cause.
MATCH (c:Term) WHERE any(i IN range(0, coalesce(size(c.totals), 0) - 1, 3) WHERE c.totals[i] = $source)
CALL (c) {
  CALL (c) { MATCH (c)-[r:CAUSES]->() WHERE r.source = $source RETURN collect(r) AS edges }
  FOREACH (r IN [each IN edges WHERE each.key IS NOT NULL] | DELETE r)
} IN TRANSACTIONS OF 20 ROWS
