// The terms and edges of $pairs ([cause, effect]), for Browser to draw.
UNWIND $pairs AS pair
MATCH (c:Term {name: pair[0]}), (e:Term {name: pair[1]})
MATCH (c)-[r:CAUSES|CAUSES_ME]->(e)
RETURN c, r, e
