"""Real processes, killed in the middle of a load."""

import os
import signal
import subprocess
import time

import pytest

from tests.conftest import WEATHER, command
from tests.graph.test_sources import random_graph

pytestmark = pytest.mark.slow


def answer(kb):
    return kb.ask("rain", ["flood", "dry"], asks_for="effect", scorer="graph"), kb.effects("rain"), kb.stats()


@pytest.mark.parametrize("victim", ["client", "server"])
def test_a_killed_load_changes_no_answer_and_a_rerun_finishes_it(weather, server, write, victim):
    content = "rain\tdry\t99\n" + random_graph(3, 45_000, 400)
    path, before = write("large.tsv", content), answer(weather)
    with subprocess.Popen(command("load", path), stderr=subprocess.PIPE, text=True) as client:
        while weather.cypher("MATCH ()-[r:CAUSES]->() RETURN count(r) AS n")[0]["n"] < 1000:
            assert client.poll() is None
            time.sleep(0.02)
        os.kill(client.pid if victim == "client" else server.status().pid, signal.SIGKILL)
        said = client.stderr.read()
    assert client.returncode and "Traceback" not in said and (victim == "client" or "Run the command again" in said)
    assert answer(weather) == before
    assert weather.load(path).changed
    lines = [line.split("\t") for line in (WEATHER + content).splitlines()]
    total = sum(int(count) for *_, count in lines)
    sums = "MATCH ()-[r:CAUSES]->() WITH sum(r.count) AS edges, count(r) AS n MATCH (t:Term) RETURN edges, n, sum(t.cause_count) AS terms"
    assert weather.cypher(sums) == [{"edges": total, "n": len({(c, e) for c, e, _ in lines}), "terms": total}]
