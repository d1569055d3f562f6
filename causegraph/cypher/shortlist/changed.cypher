// Terms whose LEADS_TO are out of date (all of them if $all), and whether they changed by more than $noticeable.
MATCH (t:Term) WHERE t.churn > 0 OR ($all AND t.churn IS NOT NULL)
RETURN t.name AS name, $all OR t.churn > $noticeable * (t.cause_count + t.effect_count) AS noticeable
