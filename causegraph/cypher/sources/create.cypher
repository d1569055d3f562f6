// A source that readers do not count yet.
CREATE (s:Source) SET s = $source, s.state = 'loading'
