// Indexes and constraints that a user added.
SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' AND NOT name STARTS WITH 'causegraph_' RETURN name
