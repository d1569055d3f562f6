// The causality-space graph
// After `causegraph adapt`, each Pair is an edge of the graph, and ALIGNS_TO leads to what translation made of it.
MATCH path = (native:Pair)-[alignment:ALIGNS_TO]->(machine:Pair)
WHERE native <> machine
RETURN path ORDER BY alignment.count DESC LIMIT 25
