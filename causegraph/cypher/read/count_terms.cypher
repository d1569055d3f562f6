// Terms that a ready source has counted.
MATCH (t:Term) WHERE t.cause_count + t.effect_count > 0 RETURN count(t) AS terms
