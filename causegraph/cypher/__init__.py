"""Every query, as a file that also runs in Neo4j Browser once its parameters are set."""

from functools import cache
from importlib.resources import files


@cache
def query(name: str) -> str:
    """The text of `name.cypher`, such as `read/look_up`."""
    return (files(__name__) / f"{name}.cypher").read_text(encoding="utf-8")


def statements(name: str) -> list[str]:
    """The statements of a file that holds several."""
    return [statement for statement in query(name).split(";\n") if statement.strip()]
