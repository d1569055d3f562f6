// Totals and Luo's weights from the ready sources, for the terms with ids from $first up to $end.
MATCH (t:Term) WHERE $first <= t.id < $end AND t.totals IS NOT NULL
WITH t, t.totals AS totals
WITH t, [side IN [1, 2] | reduce(total = 0.0, i IN range(0, size(totals) - 1, 3) |
  total + coalesce($weights[toInteger(totals[i])], 0.0) * totals[i + side])] AS counts
WHERE counts <> [t.cause_count, t.effect_count]
SET t.cause_count = counts[0], t.effect_count = counts[1],
    t.cause_weight = CASE WHEN counts[0] > 0 THEN counts[0] ^ -$cause_exponent ELSE 0.0 END,
    t.effect_weight = CASE WHEN counts[1] > 0 THEN counts[1] ^ -$effect_exponent ELSE 0.0 END
