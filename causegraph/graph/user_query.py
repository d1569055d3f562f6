"""A user's own Cypher, and Cypher written for them."""

from collections.abc import Iterable, Mapping
from typing import Any

import neo4j
from neo4j.graph import Entity, Path

from causegraph.cypher import query
from causegraph.errors import InputError
from causegraph.graph.connection import Connection


def _plain(value: Any) -> Any:
    """Nodes and relationships as their properties, and a path as a list of both."""
    if isinstance(value, Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return _plain([value.start_node, *(part for step in steps for part in step)])
    if isinstance(value, Entity | dict):
        return {name: _plain(item) for name, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value


def run(
    connection: Connection, text: str, parameters: Mapping[str, Any], *, write: bool, timeout: float | None
) -> list[dict[str, Any]]:
    if not text.strip():
        raise InputError('The query is empty. Try: causegraph cypher "MATCH (t:Term) RETURN t.name LIMIT 5"')
    if timeout is not None and timeout < 0:
        raise InputError("The time limit is negative. Give seconds, or 0 for no limit.")
    rows = connection.run(neo4j.Query(text, timeout=timeout or 0), dict(parameters), write=write)
    return [_plain(dict(row)) for row in rows]


def literal(text: str) -> str:
    """A Cypher string. Neo4j reads \\u escapes before anything else, so a backslash is written as one of those."""
    return "'" + text.replace("\\", "\\u005C" * 2).replace("'", "\\'").replace("\n", "\\n") + "'"


def drawing_query(pairs: Iterable[tuple[str, str]]) -> str:
    """A query with no parameters that returns these pairs' terms and edges, for Browser to draw."""
    listed = ", ".join(f"[{literal(cause)}, {literal(effect)}]" for cause, effect in dict.fromkeys(pairs))
    return query("read/draw").split("\n", 1)[1].replace("$pairs", f"[{listed}]").strip()
