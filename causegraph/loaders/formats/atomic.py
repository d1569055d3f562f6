"""ATOMIC (Sap et al. 2019) and ATOMIC 2020 (Hwang et al. 2021): head, relation, tail."""

from collections.abc import Iterator

from causegraph.loaders import records
from causegraph.loaders.files import File
from causegraph.loaders.formats.links import Link, event_link

HEAD_IS_CAUSE = frozenset("xeffect oeffect xreact oreact xwant owant causes isbefore hassubevent".split())
TAIL_IS_CAUSE = frozenset("xintent xneed xreason isafter".split())
# HinderedBy tells what prevents an event, and the others describe.
NOT_CAUSAL = frozenset(
    "xattr hinderedby isfilledby objectuse atlocation capableof hasproperty madeupof desires notdesires".split()
)
RELATIONS = HEAD_IS_CAUSE | TAIL_IS_CAUSE | NOT_CAUSAL


def triple(cells: list[str]) -> tuple[str, str, list[str]] | None:
    """(head, relation, tails) from either layout; the other is `head @@ relation`, `tail| tail`."""
    if " @@ " in cells[0]:
        head, _, relation = cells[0].rpartition(" @@ ")
        return head, relation.lower(), "|".join(cells[1:]).split("|")
    if len(cells) > 1 and cells[1].lower() in RELATIONS:
        return cells[0], cells[1].lower(), cells[2:3]
    return None


def read(file: File) -> Iterator[Link]:
    for line, cells in records.headless_rows(file, lambda cells: triple(cells) is not None):
        if not (found := triple(cells)) or found[1] not in RELATIONS:
            file.bad(line, "expected an event, an ATOMIC relation such as xEffect, and a tail. Correct the line.")
            continue
        head, relation, tails = found
        for tail in tails:
            if relation in HEAD_IS_CAUSE:
                yield from event_link(head, tail)
            elif relation in TAIL_IS_CAUSE:
                yield from event_link(tail, head)
