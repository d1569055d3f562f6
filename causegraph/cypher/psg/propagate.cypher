// Eq. 10, iterated up to $iterations times, or until no score moves by more than $tolerance of the largest.
// Slots below $moving are the pairs that another pair aligns to; the other slots only feed them.
// Each iteration builds a new list of scores from the last one, so the update is synchronous,
// and the store is read and written once.
CALL () {
  MATCH (p:Pair {adaptation: $adaptation}) WHERE p.slot >= 0
  WITH p ORDER BY p.slot
  RETURN collect(p) AS pairs, collect(p.native) AS native, max(p.native) AS largest
}
CALL (pairs, native, largest) {
  WITH [p IN pairs[..$moving] | [(q)-[r:ALIGNS_TO]->(p) | [q.slot, r.weight]]] AS incoming
  RETURN reduce(run = {scores: native, residuals: []}, iteration IN range(1, $iterations) |
    CASE WHEN last(run.residuals) <= $tolerance THEN run ELSE head([
      old IN [run.scores] | head([
        new IN [[edges IN incoming | reduce(score = 0.0, edge IN edges | score + edge[1] * old[edge[0]])]] | {
          scores: new + native[$moving..],
          residuals: run.residuals + reduce(most = 0.0, i IN range(0, $moving - 1) |
            CASE WHEN abs(new[i] - old[i]) > most THEN abs(new[i] - old[i]) ELSE most END
          ) / CASE WHEN largest > 0 THEN largest ELSE 1.0 END
        }
      ])
    ]) END
  ) AS run
}
CALL (pairs, run) {
  UNWIND range(0, $moving - 1) AS i
  WITH pairs[i] AS p, run.scores[i] AS score
  SET p.score = score
}
RETURN run.residuals AS residuals
