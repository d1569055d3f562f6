"""Kill the client or the server at random moments of writing, run the command again, and compare with a clean run.

python -m benchmarks.kills [MOMENTS] [SEED]
"""

import os
import random
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

import causegraph
from benchmarks.harness import command, new_home, sentences

BLOWS = ["Ctrl-C", "SIGKILL of the client", "SIGKILL of the server"]
WHOLE = [
    "MATCH (t:Term) RETURN t.name, round(t.cause_count, 6), round(t.effect_count, 6)",
    "MATCH (c)-[r:CAUSES]->(e) OPTIONAL MATCH (s:Source {id: r.source}) RETURN c.name, e.name, s.name, r.count",
    "MATCH (c)-[r:CAUSES_ME]->(e) RETURN c.name, e.name, round(r.strength, 9)",
    "MATCH (s:Evidence)-[r]->(t) RETURN s.text, type(r), t.name",
    "MATCH (n) RETURN labels(n), n.state, count(*)",
]


def steps(folder: Path) -> dict[str, list[object]]:
    """Commands that end where they began, so that they can go round."""
    rng = random.Random(0)
    for name, size in ("base", 300), ("net", 12_000):
        pairs = {(rng.randrange(150), rng.randrange(150)) for _ in range(size)}
        (folder / f"{name}.tsv").write_text("".join(f"t{a}\tt{b}\t{1 + a % 7}\n" for a, b in sorted(pairs)))
    (folder / "notes.txt").write_text("\n".join(sentences(150, 1, 0)))
    (folder / "fr.tsv").write_text("".join(f"t{n % 150}\tt{n // 20}\tt{n % 149}\tt{n // 21}\t1\n" for n in range(3000)))
    return {
        "load": ["load", folder / "net.tsv"],
        "mine": ["mine", folder / "notes.txt"],
        "adapt": ["adapt", "--lang", "fr", "--alignments", folder / "fr.tsv"],
        "remove adaptation": ["adapt", "--lang", "fr", "--remove"],
        "remove mined": ["remove", "notes"],
        "remove loaded": ["remove", "net"],
    }


def seen(home: Path) -> Any:
    """What a reader sees."""
    with causegraph.connect(home=home) as kb:
        answer = kb.ask(
            "t1 t2 t3 eat", ["t4 t5 t6", "t7 t8 t9"], asks_for="effect", scorer="graph", lang="fr", translated=True
        )
        return kb.stats(), [round(score, 9) for score in answer.plausibility]


def whole(home: Path) -> list[list[str]]:
    with causegraph.connect(home=home) as kb:
        return [sorted(map(repr, kb.cypher(query))) for query in WHOLE]


def interrupted(home: Path, arguments: list[object], blow: str | None, after: float = 0) -> tuple[bool, str]:
    """Whether the blow fell before the command ended, and what the command said."""
    line, env = [sys.executable, "-m", "causegraph", *map(str, arguments)], os.environ | {"CAUSEGRAPH_HOME": str(home)}
    options: dict[str, Any] = {"stdout": subprocess.DEVNULL, "start_new_session": True}
    with tempfile.TemporaryFile("w+") as said, subprocess.Popen(line, env=env, stderr=said, **options) as client:
        with suppress(subprocess.TimeoutExpired):
            client.wait(after if blow else None)
        if fell := client.poll() is None:
            if blow != BLOWS[2]:
                os.killpg(client.pid, signal.SIGINT if blow == BLOWS[0] else signal.SIGKILL)
            elif fell := bool(pid := causegraph.ManagedServer(home)._pid()):
                psutil.Process(pid).kill()
        client.wait()
        said.seek(0)
        return fell, said.read()


def main(moments: int, seed: int) -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # or a background job's children would ignore Ctrl-C
    rng, outcomes, faults = random.Random(seed), Counter[str](), []

    def judge(name: str, blow: str, after: float, said: str, **checks: bool) -> None:
        failed = [check for check, passed in (checks | {"no traceback": "Traceback" not in said}).items() if not passed]
        outcomes[blow] += 1
        print(
            f"{outcomes.total():3} {name}, {blow} after {after:.1f} s: {failed or 'ok'}",
            said * bool(failed),
            flush=True,
        )
        faults.extend(failed)

    with tempfile.TemporaryDirectory() as folder, new_home() as home:
        commands, first = steps(Path(folder)), ["load", Path(folder, "base.tsv")]
        starting, base = command(home, *first)[0], whole(home)
        for _ in range(2):  # the second round is timed on a warm server
            clean = {
                name: (seen(home), command(home, *each)[0], seen(home), whole(home)) for name, each in commands.items()
            }
        while outcomes.total() < moments - moments // 8:
            for name, arguments in commands.items():
                before, lasts, after, everything = clean[name]
                blow, moment = rng.choices(BLOWS, (3, 3, 2))[0], rng.uniform(0.3, 1) * lasts
                fell, said = interrupted(
                    home, arguments, blow if outcomes.total() < moments - moments // 8 else None, moment
                )
                if fell:
                    between = seen(home)
                    interrupted(home, arguments, None)
                    judge(
                        name, blow, moment, said, old_or_new=between in (before, after), rerun=whole(home) == everything
                    )

        while outcomes.total() < moments:
            with new_home() as fresh:
                blow, moment = BLOWS[2 - outcomes.total() % 4 % 3], rng.uniform(0.1, 0.8) * starting
                fell, said = interrupted(fresh, first, blow, moment)
                if fell:
                    interrupted(fresh, first, None)
                    judge("first start", blow, moment, said, rerun=whole(fresh) == base)
    print(f"{outcomes.total()} kills, {len(faults)} faults: {dict(outcomes)}")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50, int(sys.argv[2]) if sys.argv[2:] else 0)
