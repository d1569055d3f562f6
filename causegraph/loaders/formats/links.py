"""The record that every knowledge reader yields."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from causegraph.text.people import without_people
from causegraph.text.terms import terms


class Link(NamedTuple):
    """Every cause term is paired with every effect term, so many `times`."""

    causes: Sequence[str]
    effects: Sequence[str]
    times: float = 1
    said: tuple[str, str] | None = None  # the cause and the effect in their own words


def event_link(cause: str, effect: str, count: float = 1) -> Iterator[Link]:
    """The link between two events told of stand-in people, if both have terms. An answer of "none" has none."""
    causes, effects = (terms(re.sub(r"(?i)^\W*n/?a\W*$", "", without_people(text))) for text in (cause, effect))
    if causes and effects:
        yield Link(causes, effects, count, (cause, effect))
