// An adaptation that readers do not use yet.
CREATE (a:Adaptation) SET a = $adaptation, a.state = 'building'
