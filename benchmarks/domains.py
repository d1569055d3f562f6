"""Made-up domains whose facts no model can know: a text that states them, and questions about them in other words."""

import itertools
import random
from collections.abc import Iterator

from causegraph import Question

_PARTS = "valve pump belt gauge boiler filter sensor relay".split()
_FAULTS = "jammed leaked overheated stalled cracked rattled".split()
_THINGS = (
    "lantern kettle violin ladder mirror carpet anchor trumpet basket candle hammer pillow saddle wagon barrel curtain "
    "helmet compass drum feather bucket chimney fountain glove harp kite magnet needle oven piano rope shovel teapot "
    "umbrella vase whistle apron bell clock flag"
).split()
_DOINGS = "glowed hummed melted trembled vanished sparkled froze shrank spun whistled".split()
_STATED = ["The {}, so the {}.", "Because the {}, the {}.", "The {1} because the {0}."]
_ASKED = ["The {}.", "Yesterday the {} again.", "An operator reported that the {}."]


def _events(kind: str, count: int, rng: random.Random) -> list[str]:
    if kind == "everyday":
        return [f"{thing} {rng.choice(_DOINGS)}" for thing in rng.sample(_THINGS, count)]
    syllables = ["".join(each) for each in itertools.product(["z", "kr", "v", "pl", "th", "gr"], "aeiou", "mrxl")]
    names = rng.sample([first + second for first in syllables for second in syllables], count)
    return [f"{name} {rng.choice(_PARTS)} {rng.choice(_FAULTS)}" for name in names]


def domain(kind: str, facts: int, seed: int) -> tuple[list[str], list[Question]]:
    """`kind` is "coined", for machines with made-up names, or "everyday", for common words in arbitrary links."""
    rng = random.Random(seed)
    events = _events(kind, 2 * facts, rng)
    pairs = list(zip(events[::2], events[1::2], strict=True))

    def questions() -> Iterator[Question]:
        for pair in pairs[:25]:
            for side, asks_for in enumerate(("cause", "effect")):
                other, label = rng.choice([each for each in pairs if each != pair]), rng.randrange(2)
                choices = [f"The {pair[side]}.", f"The {other[side]}."][:: 1 - 2 * label]
                yield Question(rng.choice(_ASKED).format(pair[1 - side]), choices, asks_for, label)

    return [rng.choice(_STATED).format(*pair) for pair in pairs], list(questions())
