import csv
import json
import sys
from typing import Annotated, Any

from typer import Argument, Option, Typer

import causegraph
from causegraph.cli import options as o
from causegraph.cli.output import json_text, show, table
from causegraph.errors import InputError

app = Typer()


def _value(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=str)
    except ValueError:
        return text


def _csv_cell(value: Any) -> str:
    """A spreadsheet would run text that starts like a formula, so an apostrophe goes before it."""
    if not isinstance(value, str):
        return "" if value is None else json_text(value)
    return "'" + value if value.startswith(("=", "+", "-", "@", "\t", "\r")) else value


@app.command()
def cypher(
    query: Annotated[str, Argument(help="The query, or - to read it from standard input.")],
    param: Annotated[list[str] | None, Option(help="name=value, where the value is JSON or else text.")] = None,
    write: Annotated[bool, Option("--write", help="Let the query change the database.")] = False,
    timeout: Annotated[float, Option(help="The time limit in seconds, or 0 for none.")] = 60,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    as_json: o.Json = False,
) -> None:
    """Run a Cypher query, read-only unless --write is given.

    \b
    Example:
      causegraph cypher 'MATCH (t:Term {name: $n}) RETURN t.cause_count' --param n=rain
    """
    if as_csv and as_json:
        raise InputError("Give --csv or --json, not both.")
    parameters = {name: _value(text) for name, text in o.assignments("--param", param).items()}
    with causegraph.connect() as kb:
        rows = kb.cypher(sys.stdin.read() if query == "-" else query, parameters, write=write, timeout=timeout)
    if not as_csv:
        show(rows, as_json, "" if as_json else table(rows))
    elif rows:
        csv.writer(sys.stdout, lineterminator="\n").writerows(
            map(_csv_cell, row) for row in [rows[0], *map(dict.values, rows)]
        )
