// Changes with every write.
MATCH (g:CauseGraph) RETURN g.revision AS revision
