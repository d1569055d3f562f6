// The pairs that one source counts most often.
MATCH ()-[r:CAUSES {source: $source}]->()
WITH r ORDER BY r.count DESC, r.key LIMIT $limit
RETURN startNode(r).name, endNode(r).name
