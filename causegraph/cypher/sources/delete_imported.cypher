// The edges of a source that came through the offline importer, found from its causes.
MATCH (c:Term) WHERE any(i IN range(0, coalesce(size(c.totals), 0) - 1, 3) WHERE c.totals[i] = $source)
CALL (c) {
  CALL (c) { MATCH (c)-[r:CAUSES]->() WHERE r.source = $source AND r.key IS NOT NULL RETURN collect(r) AS edges }
  FOREACH (r IN edges | DELETE r)
} IN TRANSACTIONS OF 20 ROWS
