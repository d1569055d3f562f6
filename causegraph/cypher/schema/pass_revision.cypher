// After a restore: go past $revision, so that no reader takes the restored graph for the one that it knew.
MATCH (g:CauseGraph) WHERE 0 < g.revision <= $revision SET g.revision = $revision + 1
