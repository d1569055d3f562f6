// Take a source out of the terms' totals.
MATCH (s:Source {id: $source}), (t:Term)
WITH s, t, head([i IN range(0, coalesce(size(t.totals), 0) - 1, 3) WHERE t.totals[i] = $source]) AS i WHERE i IS NOT NULL
CALL (s, t, i) {
  SET t.churn = t.churn + s.weight * (t.totals[i + 1] + t.totals[i + 2])
  SET t.totals = t.totals[..i] + t.totals[i + 3..]
} IN TRANSACTIONS OF 20000 ROWS
