// Which of our labels and relationship types a database uses.
RETURN
  [used IN [
    ['Term', EXISTS { (:Term) }], ['Source', EXISTS { (:Source) }], ['Evidence', EXISTS { (:Evidence) }],
    ['Pair', EXISTS { (:Pair) }], ['Adaptation', EXISTS { (:Adaptation) }], ['EdgeBatch', EXISTS { (:EdgeBatch) }],
    ['CAUSES', EXISTS { ()-[:CAUSES]->() }], ['LEADS_TO', EXISTS { ()-[:LEADS_TO]->() }],
    ['CAUSES_ME', EXISTS { ()-[:CAUSES_ME]->() }], ['ALIGNS_TO', EXISTS { ()-[:ALIGNS_TO]->() }],
    ['HAS_CAUSE', EXISTS { ()-[:HAS_CAUSE]->() }], ['HAS_EFFECT', EXISTS { ()-[:HAS_EFFECT]->() }],
    ['STANDS_FOR', EXISTS { ()-[:STANDS_FOR]->() }]
  ] WHERE used[1] | used[0]] AS taken
