// $rows: [term, [[other term, count], ..]], the term's new list of effects ($forward) or causes.
// An edge stays for as long as it is on its cause's list or its effect's.
UNWIND $rows AS row
MATCH (t:Term {name: row[0]})
CALL (t) { WITH * WHERE $forward MATCH (t)-[l:LEADS_TO {for_cause: true}]->() SET l.for_cause = false }
CALL (t) { WITH * WHERE NOT $forward MATCH (t)<-[l:LEADS_TO {for_effect: true}]-() SET l.for_effect = false }
CALL (t, row) {
  UNWIND row[1] AS item
  MATCH (other:Term {name: item[0]})
  WITH item, CASE WHEN $forward THEN t ELSE other END AS c, CASE WHEN $forward THEN other ELSE t END AS e
  OPTIONAL MATCH (c)-[l:LEADS_TO]->(e) WHERE l.for_cause IS NOT NULL // not an edge of the user's own
  SET l.count = item[1], l.for_cause = l.for_cause OR $forward, l.for_effect = l.for_effect OR NOT $forward
  WITH * WHERE l IS NULL
  CREATE (c)-[:LEADS_TO {count: item[1], for_cause: $forward, for_effect: NOT $forward}]->(e)
}
