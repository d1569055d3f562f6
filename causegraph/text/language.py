"""Language codes, and whether text with no code is English."""

import re
from collections.abc import Container

from causegraph.errors import InputError
from causegraph.text.words import in_dictionary, lemma

# Common in English and no word of the other languages written in Latin letters.
_TELLTALE = frozenset(
    "the and were she his they their with that this from it's not because which there been have would".split()
)


def language_code(lang: str) -> str:
    """A language as it is stored: `zh-CN` and `ZH` are `zh`."""
    if not (match := re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z0-9]+)*", lang.strip().lower())):
        raise InputError(f"{lang!r} is not a language code. Give an ISO 639 code such as fr or zh.")
    return match[1]


def looks_english(words: list[str], known: Container[str] = ()) -> bool:
    """Whether most words are English or `known`, or the words around unknown names are English."""
    words = [word for word in words if not word.isdigit()]
    familiar = sum(in_dictionary(root) or root in known for root in map(lemma, words))
    latin = sum(word[0] < "\u0250" for word in words)
    framed = sum(word in _TELLTALE for word in words) >= 0.1 * len(words) and latin >= 0.8 * len(words)
    return familiar >= 0.75 * len(words) or framed
