// What readers keep between queries. g.weights has each ready source's weight at the index of its id.
MATCH (g:CauseGraph)
RETURN properties(g) AS graph,
  COLLECT { MATCH (s:Source) WHERE s.fingerprint IS NOT NULL RETURN properties(s) ORDER BY s.loaded, s.id } AS sources,
  COLLECT { MATCH (a:Adaptation) WHERE a.interpolation IS NOT NULL RETURN properties(a) ORDER BY a.created, a.id } AS adaptations
