// t.totals holds [source, as cause, as effect] for each source. t.churn is what changed since t's LEADS_TO were chosen.
MATCH (s:Source {id: $source, state: 'loading'})
UNWIND range(0, size($ids) - 1) AS i
MATCH (t:Term {id: $ids[i]})
SET t.totals = t.totals + [toFloat($source), $as_cause[i], $as_effect[i]],
    t.churn = t.churn + s.weight * ($as_cause[i] + $as_effect[i])
