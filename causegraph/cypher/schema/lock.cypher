// Writers exclude each other by holding this node's write lock in an open transaction.
MATCH (g:CauseGraph) SET g.revision = g.revision + 1
