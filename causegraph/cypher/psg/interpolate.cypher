// Eq. 11 and 12: the machine-English CausalNet, as an overlay of the pairs that changed, for slots $first up to $end.
MATCH (p:Pair {adaptation: $adaptation}) WHERE $first <= p.slot < $end AND p.score <> p.native AND $interpolation > 0
MATCH (c)<-[:HAS_CAUSE]-(p)-[:HAS_EFFECT]->(e)
CREATE (c)-[:CAUSES_ME {
  adaptation: $adaptation, key: p.key, strength: (1 - $interpolation) * p.native + $interpolation * p.score
}]->(e)
RETURN count(*) AS changed
