from typer import Typer

import causegraph
from causegraph.cli import options as o
from causegraph.cli.output import show
from causegraph.errors import InputError

app, db = Typer(), Typer(no_args_is_help=True)
app.add_typer(db, name="db", help="Operate the managed Neo4j server.\n\n\b\nExample:\n  causegraph db status")


def _command(name: str, about: str) -> None:
    @db.command(name, help=f"{about}\n\n\b\nExample:\n  causegraph db {name}")
    def command(as_json: o.Json = False) -> None:
        from causegraph.settings import settings

        if settings().uri:
            raise InputError("NEO4J_URI is set, and `db` operates only the managed server. Unset it, or use `stats`.")
        show(getattr(causegraph.ManagedServer(), name)(), as_json)


_command("start", "Start the server. Other commands do so when they need it.")
_command("stop", "Stop the server. The graph stays on disk.")
_command("status", "Say whether the server runs, and where.")
