// Turn source $on on and $off off (either may be null). Readers change over with the one property g.weights.
MATCH (g:CauseGraph) SET g.weights = $weights, g.unsettled = true
WITH *
CALL () { MATCH (s:Source {id: $on}) SET s.state = 'ready' }
CALL () { MATCH (s:Source {id: $off}) SET s.state = 'removed' }
CALL () { MATCH (a:Adaptation) WHERE a.interpolation IS NOT NULL SET a.stale = true }
