from typing import Annotated

from typer import Exit, Option, Typer

import causegraph
from causegraph.cli import options as o
from causegraph.cli.output import show

app = Typer()


@app.command()
def doctor(
    repair: Annotated[
        bool, Option("--repair", help="Fetch jars, make missing indexes, and sweep up after an interrupted write.")
    ] = False,
    as_json: o.Json = False,
) -> None:
    """Check Java, the jars, the server, the schema, the models and the disk, and name each fix.

    \b
    Example:
      causegraph doctor
    """
    checks = causegraph.doctor(repair=repair)
    show(checks, as_json, "\n".join(map(str, checks)))
    if not all(check.ok for check in checks):
        raise Exit(1)
