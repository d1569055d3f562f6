// Nothing is left to do after the last switch.
MATCH (g:CauseGraph) SET g.unsettled = false
