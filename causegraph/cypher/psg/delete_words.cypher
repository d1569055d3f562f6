// An adaptation's word alignments.
MATCH ()-[r:STANDS_FOR {adaptation: $adaptation}]->() DELETE r
