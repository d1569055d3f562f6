"""A user's own data in the same database, also under our labels and with properties that look like ours."""

import pytest

from causegraph import InputError

THEIRS = """
MATCH (rain:Term {name: 'rain'}), (wet:Term {name: 'wet'}), (sun:Term {name: 'sun'})
CREATE (:Note {own: 1})-[:ABOUT {own: 1}]->(rain), (mine:Term {name: 'mine', id: 900, own: 2}),
  (:Source {id: 2, name: 'a book', state: 'lent', own: 3}), (:Adaptation {id: 1, state: 'filmed', own: 4}),
  (:Pair {adaptation: 1, own: 5}), (proof:Evidence {source: 'a witness', text: 'I saw it', own: 6}),
  (proof)-[:HAS_CAUSE {own: 2}]->(rain), (proof)-[:HAS_EFFECT {own: 3}]->(wet),
  (rain)-[:CAUSES {source: 'my paper', count: 'many', own: 4}]->(sun), (rain)-[:CAUSES {source: 1, count: 99, own: 5}]->(mine),
  (rain)-[:LEADS_TO {own: 6}]->(wet), (sun)-[:LEADS_TO {count: 5, own: 7}]->(wet)
"""


def theirs(kb):
    nodes = kb.cypher("MATCH (n) WHERE n.own IS NOT NULL RETURN labels(n), n ORDER BY n.own")
    return nodes + kb.cypher("MATCH (a)-[r]->(b) WHERE r.own IS NOT NULL RETURN a.name, r, b.name ORDER BY r.own")


def test_nothing_touches_it_or_counts_it(weather, write, tmp_path):
    def seen():
        weather.export(tmp_path / "all.tsv")
        asked = weather.ask("rain", ["wet", "sun"], asks_for="effect", scorer="graph")
        explored = (
            weather.effects("rain"),
            weather.causes("wet"),
            weather.paths("rain", "damage"),
            weather.why("rain", "wet"),
        )
        return asked, explored, weather.stats(), sorted((tmp_path / "all.tsv").read_text().splitlines())

    before = seen()
    weather.cypher(THEIRS, write=True)
    made = theirs(weather)
    assert len(made) == 13 and seen() == before

    weather.mine(
        ["The sun made it wet because rain fell.", "Rain caused wet streets.", "Sun caused wet grass."], name="notes"
    )
    weather.adapt("fr", alignments=write("a.tsv", "rain\twet\train\tdamp\t1\n"))
    assert [each.text for each in weather.why("rain", "wet")[0].sentences][-1] != "I saw it"
    weather.adapt("fr", refresh=True)
    weather.remove_adaptation("fr")
    weather.remove("notes")
    assert theirs(weather) == made and seen() == before

    with pytest.raises(InputError, match="did not make"):
        weather.load(write("clash.tsv", "mine\tdust\t1\n"))
    weather.remove("weather")
    assert theirs(weather) == made and weather.sources() == []
