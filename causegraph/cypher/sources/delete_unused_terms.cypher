// Terms that no source counts, unless an adaptation or something of the user's own still holds on to them.
MATCH (t:Term) WHERE size(t.totals) = 0
CALL (t) {
  CALL (t) { MATCH (t)-[l:LEADS_TO]-() WHERE l.relevance IS NOT NULL DELETE l }
  WITH t WHERE NOT EXISTS { (t)--() } AND size(labels(t)) = 1 AND all(key IN keys(t) WHERE key IN $term_keys)
  DELETE t
} IN TRANSACTIONS OF 2000 ROWS
