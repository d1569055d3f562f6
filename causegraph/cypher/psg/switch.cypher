// Turn adaptation $on on, with its $results, and $off off. Either may be null.
CALL () { MATCH (a:Adaptation {id: $on}) SET a += $results, a.state = 'ready' }
CALL () { MATCH (a:Adaptation {id: $off}) SET a.state = 'removed' }
