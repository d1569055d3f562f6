// Evidence
// Text that you mine leaves its sentences behind. Until you run `causegraph mine`, this query finds none.
MATCH path = (:Term)<-[:HAS_CAUSE]-(:Evidence)-[:HAS_EFFECT]->(:Term)
RETURN path LIMIT 25
