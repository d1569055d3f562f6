// The last trace of an adaptation.
MATCH (a:Adaptation {id: $adaptation}) WHERE a.state <> 'ready' DETACH DELETE a
