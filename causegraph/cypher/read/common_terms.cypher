// The $limit commonest terms.
MATCH (t:Term) WHERE t.cause_count + t.effect_count > 0
WITH t ORDER BY t.cause_count + t.effect_count DESC, t.name LIMIT $limit
RETURN collect(t.name) AS names
