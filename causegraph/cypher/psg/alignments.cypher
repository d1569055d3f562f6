// An adaptation's word-pair alignments.
MATCH (native:Pair {adaptation: $adaptation}) WHERE native.key >= 0
MATCH (native)-[r:ALIGNS_TO]->(machine)
RETURN native.cause, native.effect, machine.cause, machine.effect, r.count
