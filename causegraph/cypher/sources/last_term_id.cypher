// The highest id in use, from the index.
OPTIONAL MATCH (t:Term) WHERE 0 <= t.id < 2147483648
WITH t.id AS id ORDER BY id DESC LIMIT 1
RETURN coalesce(toInteger(id), -1) AS id
