"""Negations as antonyms: "not flat" reads "uneven" (PSG, error analysis)."""

from collections.abc import Container

from causegraph.text.words import NEGATORS, lemma, look_up

_PASSED_OVER = frozenset("very so too quite really be been a an".split())


def with_antonyms(words: list[str], known: Container[str] | None = None) -> list[str]:
    """Replace each negated word that has an antonym, and its negation, with that antonym, if that is `known`.

    >>> with_antonyms("the floor was not very flat".split())
    ['the', 'floor', 'was', 'uneven']
    """
    if NEGATORS.isdisjoint(words):
        return words
    result: list[str] = []
    negation = None
    for word in words:
        if negation is not None and word not in _PASSED_OVER:
            if (opposite := look_up("antonyms.tsv.gz", lemma(word))) and (known is None or opposite in known):
                del result[negation:]
                word = opposite
            negation = None
        if word in ("not", "never"):
            negation = len(result)
        result.append(word)
    return result
