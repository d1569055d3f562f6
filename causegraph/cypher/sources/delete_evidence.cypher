// Some of a source's evidence.
MATCH (s:Evidence {source: $source}) WHERE s.cue IS NOT NULL WITH s LIMIT 5000
DETACH DELETE s
RETURN count(*) AS deleted
