"""Language codes, which of them XLM-R knows, and whether text with no code is English."""

import re
import warnings
from collections.abc import Container

from causegraph.errors import CauseGraphWarning, InputError
from causegraph.text.words import in_dictionary, lemma

# Common in English and no word of the other languages written in Latin letters.
_TELLTALE = frozenset(
    "the and were she his they their with that this from it's not because which there been have would".split()
)
XLMR_LANGUAGES = frozenset(
    "af am ar as az be bg bn br bs ca cs cy da de el en eo es et eu fa fi fr fy ga gd gl gu ha he hi hr hu hy id is it "
    "ja jv ka kk km kn ko ku ky la lo lt lv mg mk ml mn mr ms my nb ne nl no om or pa pl ps pt ro ru sa sd si sk sl so "
    "sq sr su sv sw ta te th tl tr ug uk ur uz vi xh yi zh".split()
)


def warn_if_unseen(code: str | None) -> None:
    if code is None or code in XLMR_LANGUAGES:
        return
    import pycountry

    known = pycountry.languages.get(alpha_2=code) or pycountry.languages.get(alpha_3=code)
    if getattr(known, "alpha_2", None) not in XLMR_LANGUAGES:
        warnings.warn(
            f"XLM-R was not pre-trained on {known.name if known else code}, and in such languages (Quechua, Haitian) "
            "the model is at chance. Do not rely on its answers: translate the questions first.",
            CauseGraphWarning,
            stacklevel=2,
        )


def language_of_file(name: str) -> str | None:
    """The language in a file's name, as XCOPA writes it.

    >>> language_of_file("xcopa/qu/test.qu.jsonl"), language_of_file("de/dev.jsonl"), language_of_file("my/a.b.csv")
    ('qu', None, None)
    """
    match = re.search(r"\.([a-z]{2})\.\w{3,}$", name)
    return match[1] if match else None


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
