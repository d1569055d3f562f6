// Known terms that could be what $word was meant to be, commonest first.
MATCH (t:Term)
WHERE (t.name STARTS WITH left($word, 1) OR t.name ENDS WITH right($word, 3))
  AND (abs(size(t.name) - size($word)) <= 2 OR t.name CONTAINS $word) AND t.cause_count + t.effect_count > 0
WITH t ORDER BY t.cause_count + t.effect_count DESC LIMIT 20000
RETURN collect(t.name) AS names
