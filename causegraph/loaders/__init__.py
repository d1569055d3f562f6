"""Files to term-pair counts and questions. Nothing here touches Neo4j."""
