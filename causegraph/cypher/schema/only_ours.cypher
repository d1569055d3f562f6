// Whether the database holds nothing that the offline importer would not write again.
RETURN COUNT { () } = COUNT { (:Term) } + COUNT { (:Source) } + COUNT { (b:EdgeBatch) WHERE EXISTS { (:Source {id: b.source}) } } + 1
  AND COUNT { ()-->() } = COUNT { ()-[:CAUSES]->() } + COUNT { ()-[:LEADS_TO]->() }
  AND COUNT { ()-[:CAUSES]->() } = $edges
  AND COUNT { (:Source) } = $sources
  AND NOT EXISTS { MATCH ()-[r:CAUSES]->() WHERE size(keys(r)) > 3 }
  AND NOT EXISTS { MATCH ()-[l:LEADS_TO]->() WHERE l.for_cause IS NULL OR size(keys(l)) > 5 }
  AND NOT EXISTS { MATCH (t:Term) WHERE t.totals IS NULL OR size(labels(t)) > 1 OR any(key IN keys(t) WHERE NOT key IN $term_keys) } AS ours
