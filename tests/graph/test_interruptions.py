"""Real processes, killed in the middle of a load."""

import os
import signal
import subprocess
import time

import pytest

import causegraph
from tests.conftest import WEATHER, command, snapshot
from tests.graph.test_sources import random_graph

pytestmark = pytest.mark.slow


def answer(kb):
    return kb.ask("rain", ["flood", "dry"], asks_for="effect", scorer="graph"), kb.effects("rain"), kb.stats()


@pytest.mark.parametrize("victim", ["client", "server"])
def test_a_killed_load_changes_no_answer_and_a_rerun_finishes_it(weather, server, write, victim):
    content = "rain\tdry\t99\n" + random_graph(3, 70_000, 1000)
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


def test_the_offline_importer_writes_what_bolt_writes(kb, own_home, write):
    odd = 'Carrion\'s disease\ta "b", c\\\t2.5\nnull\tNA\t1\nx\tx\t1\n'
    path = write("net.tsv", random_graph(4, 2500) + odd)
    texts = [('two\nlines, "quoted"', 'The "t1" caused\\ a t2.'), ("b", "Rain led to floods.")]
    with causegraph.connect(home=own_home) as offline:
        for step in (
            lambda k, importer: k.load(path, weight=2, importer=importer),
            lambda k, importer: k.mine(texts, importer=importer),
        ):
            name = step(offline, "offline").source.name
            step(kb, "bolt")
            assert offline.sources()[0].imported and snapshot(offline) == snapshot(kb)
            with pytest.raises(causegraph.InputError, match="holds nothing"):
                offline.load(write("more.tsv", WEATHER), importer="offline")
            offline.remove(name)
            kb.remove(name)
            assert not any(snapshot(offline))
        offline.cypher("CREATE (:Mine)", write=True)
        with pytest.raises(causegraph.InputError, match="holds nothing"):
            offline.load(path, importer="offline")


def test_a_hub_with_200000_edges_joins_the_starter_graph_offline(own_home, write):
    path = write("hub.tsv", "".join(f"hub\tt{n}\t{1 + 50 * (n < 3)}\n" for n in range(200_000)))
    with causegraph.connect(home=own_home) as kb:
        before = kb.why("rain", "wet")
        assert kb.load(path, importer="offline").sources == ["starter", "hub"]
        assert kb.why("rain", "wet") == before
        assert {"t0", "t1", "t2"} <= {each.term for each in kb.effects("hub", source="hub")}
        assert kb.ask("hub", ["t199999", "rain"], asks_for="effect", scorer="graph", source="hub").choice == 0
    assert len(list(own_home.glob("st*"))) == 1
