// The last trace of a source.
MATCH (s:Source {id: $source}) WHERE s.state <> 'ready' DETACH DELETE s
