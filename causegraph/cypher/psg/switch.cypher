// Turn adaptation $on on, with its $results, and $off off. Either may be null.
CALL () { MATCH (a:Adaptation {id: $on, state: 'building'}) SET a += $results, a.state = 'ready' }
CALL () { MATCH (a:Adaptation {id: $off}) WHERE a.interpolation IS NOT NULL SET a.state = 'removed' }
