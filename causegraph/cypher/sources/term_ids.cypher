// The id of each of $names: -1 if there is no such term, and -2 if the name is taken by a node that is not ours.
UNWIND range(0, size($names) - 1) AS position
OPTIONAL MATCH (t:Term {name: $names[position]})
WITH position, t ORDER BY position
RETURN collect(CASE WHEN t IS NULL THEN -1 WHEN t.totals IS NULL THEN -2 ELSE t.id END) AS ids
