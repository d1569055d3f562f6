"""What the planner makes of the packaged queries."""

import re
from importlib.resources import files
from pathlib import Path

from causegraph.cypher import query, statements
from tests.conftest import WEATHER

FOLDER = Path(str(files("causegraph.cypher")))
FEW = re.compile(":(Adaptation|CauseGraph|Source)$")
ONE_ROW = "sources/strip_totals", "schema/", "guide/"  # their subqueries run once


def repeated_scans(plan, is_repeated=False):
    operator = plan["operatorType"].partition("@")[0]
    if is_repeated and "Scan" in operator and not FEW.search(plan["args"]["Details"]):
        yield f"{operator} {plan['args']['Details']}"
    for side, child in enumerate(plan.get("children", ())):
        yield from repeated_scans(child, is_repeated or (side and re.search("Apply|Foreach|Cartesian", operator)))


def test_every_query_compiles_and_none_scans_once_a_row_when_the_indexes_were_sampled_empty(kb, write):
    kb.cypher("CALL db.prepareForReplanning()", write=True)
    kb.load(write("weather.tsv", WEATHER))
    names = {path.relative_to(FOLDER).with_suffix("").as_posix() for path in FOLDER.rglob("*.cypher")}
    found = {}
    with kb._store.connection.session(write=True) as session:
        for name in sorted(names):
            for statement in statements(name):
                plan = session.run(f"CYPHER replan=force EXPLAIN {statement}").consume().plan
                if plan and not name.startswith(ONE_ROW) and (scans := [*repeated_scans(plan)]):
                    found[name] = scans
    assert len(names) > 50 and found == {}


def test_look_ups_use_the_key_index(weather):
    with weather._store.connection.session(write=False) as session:
        explained = session.run(f"EXPLAIN {query('read/look_up')}", names=["a"], links=[[[0], [0]]], adaptation=1)
        plan = str(explained.consume().plan)
    assert plan.count("'DirectedRelationshipIndexSeek@neo4j'") == 2 and "AllNodesScan" not in plan
