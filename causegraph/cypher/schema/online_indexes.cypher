// The names of the indexes that are ready for use.
SHOW INDEXES YIELD name, state WHERE state = 'ONLINE' RETURN name
