import json
import socket

import causegraph
from causegraph.graph.server import jars
from tests.conftest import run


def faults(checks):
    return {check.name: check for check in checks if not check.ok}


def test_a_lost_index_is_found_and_made_again(weather):
    names = [check.name.split()[0] for check in causegraph.doctor()]
    assert list(dict.fromkeys(names)) == ["Java", "jars", "server", "schema", "model", "disk"]
    weather.cypher("DROP INDEX causegraph_causes_key", write=True)
    [fault] = faults(causegraph.doctor()).values()
    assert "causegraph_causes_key" in fault.found and "doctor --repair" in fault.fix
    assert not faults(causegraph.doctor(repair=True))


def test_a_new_machine_has_no_fault_and_an_altered_jar_is_one(tmp_path, monkeypatch):
    monkeypatch.setenv("CAUSEGRAPH_CACHE", str(tmp_path / "cache"))
    checks = causegraph.doctor(tmp_path / "home")
    assert not faults(checks) and "not downloaded yet" in checks[1].found and not list(tmp_path.iterdir())
    pinned, folder = jars._pinned(tmp_path / "cache")
    (folder / "lib").mkdir(parents=True)
    jars._path(folder, pinned[0]).write_text("half a jar")
    assert "1 altered" in faults(causegraph.doctor(tmp_path / "home"))["jars"].found


def test_an_unreachable_server_and_a_cache_that_is_a_file(write):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        server = {"NEO4J_URI": f"bolt://127.0.0.1:{closed.getsockname()[1]}", "NEO4J_PASSWORD": "a-secret"}
        done = run("doctor", "--json", CAUSEGRAPH_CACHE=write("file", ""), **server)
    found = {check["name"]: check["fix"] for check in json.loads(done.stdout) if not check["ok"]}
    assert done.returncode == 1 and "a-secret" not in done.stdout + done.stderr
    assert "NEO4J_URI" in found["server"] and "CAUSEGRAPH_CACHE" in found["disk (cache)"]
