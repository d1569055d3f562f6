"""A hub's top ten and the strongest paths, warm, beside `RETURN 1`. Run alone, it measures the starter graph."""

import numpy as np

import causegraph
from benchmarks.harness import milliseconds, new_home, vocabulary, zipf

LARGEST_HUB = "MATCH (t:Term) RETURN t.name AS name ORDER BY COUNT { (t)-[:CAUSES]->() } DESC LIMIT 1"


def round_trip(kb: causegraph.KnowledgeBase) -> float:
    """The median time of `RETURN 1` in milliseconds, through the driver alone."""
    driver = kb._store.connection.driver
    return float(
        np.median(milliseconds(lambda _: driver.execute_query("RETURN 1", database_="neo4j"), range(300), range(1500)))
    )


def measure(kb: causegraph.KnowledgeBase) -> None:
    [row] = kb.cypher(LARGEST_HUB)
    pairs = zipf(vocabulary()[:5000], np.random.default_rng(0), (500, 2))
    paths = milliseconds(lambda pair: kb.paths(*pair), pairs[:200], warm=pairs)
    baseline = round_trip(kb)
    print(f"RETURN 1: {baseline:.2f} ms")
    for work in kb.effects, kb.causes:
        hub = np.median(milliseconds(work, [row["name"]] * 100, warm=[row["name"]] * 400))
        print(f"top ten {work.__name__} of {row['name']!r}: {hub:.1f} ms, {hub / baseline:.1f} x RETURN 1")
    print(f"three-hop paths: median {np.median(paths):.0f} ms, 95th percentile {np.quantile(paths, 0.95):.0f} ms")


if __name__ == "__main__":
    with new_home() as home, causegraph.connect(home=home) as knowledge:
        measure(knowledge)
