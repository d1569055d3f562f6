// The pairs that align to each of $pairs ([cause, effect]).
UNWIND $pairs AS pair
MATCH (c:Term {name: pair[0]}), (e:Term {name: pair[1]})
MATCH (origin)-[r:ALIGNS_TO]->(:Pair {adaptation: $adaptation, key: c.id * 4294967296 + e.id})
WITH pair, origin, r ORDER BY r.weight * origin.score DESC, origin.cause, origin.effect
RETURN pair, collect(origin {.cause, .effect, .native, .score, count: r.count, weight: r.weight}) AS origins
