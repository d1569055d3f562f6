// Every term with its totals.
MATCH (t:Term) WHERE size(t.totals) > 0 RETURN t.name AS name, t.totals AS totals
