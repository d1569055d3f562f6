// On the system database: why the graph's database did not start, if it did not.
SHOW DATABASES YIELD name, statusMessage WHERE name = 'neo4j' RETURN statusMessage
