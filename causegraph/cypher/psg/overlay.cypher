// An adaptation's changed pairs.
MATCH (c)-[r:CAUSES_ME {adaptation: $adaptation}]->(e) RETURN c.name, e.name, r.strength
