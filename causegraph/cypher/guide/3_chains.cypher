// Chains
// How does rain lead to an accident? These are the best chains of up to three hops.
MATCH (start:Term {name: 'rain'}), (finish:Term {name: 'accident'})
MATCH path = (start)-[edges:LEADS_TO*1..3]->(finish)
RETURN path ORDER BY reduce(product = 1.0, edge IN edges | product * edge.relevance) DESC LIMIT 6
