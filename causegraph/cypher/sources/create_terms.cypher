// New terms, with no counts, numbered from $first.
UNWIND range(0, size($names) - 1) AS i
CREATE (:Term {
  name: $names[i], id: $first + i, totals: [], churn: 0.0,
  cause_count: 0.0, effect_count: 0.0, cause_weight: 0.0, effect_weight: 0.0
})
