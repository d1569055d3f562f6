// The ids of all :Source nodes, a user's own among them.
MATCH (s:Source) WHERE s.id IS NOT NULL RETURN collect(s.id) AS ids
