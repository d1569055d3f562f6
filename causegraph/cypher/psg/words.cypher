// An adaptation's word alignments.
MATCH (machine:Term)-[r:STANDS_FOR {adaptation: $adaptation}]->(native)
RETURN machine.name AS machine, collect([native.name, r.weight]) AS natives
