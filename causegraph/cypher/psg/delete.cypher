// The last trace of an adaptation.
MATCH (a:Adaptation {id: $adaptation}) WHERE a.interpolation IS NOT NULL AND a.state <> 'ready' DETACH DELETE a
