"""Tokens and lemmas, from a packaged table: no model, and the same in every release."""

import gzip
import re
import unicodedata
from bisect import bisect_left
from functools import cache, lru_cache
from importlib.resources import files

NEGATORS = frozenset("not no never cannot neither nor without".split())
STOP_WORDS = NEGATORS | frozenset(
    """a an the this that these those some any each every either both all another other others such same own
    i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself she her hers
    herself it its itself they them their theirs themselves themself one ones oneself who whom whose which what
    whatever whoever someone somebody something somewhere anyone anybody anything anywhere everyone everybody
    everything everywhere nobody nothing nowhere none else
    be am is are was were been being have has had having do does did doing done will would shall should can could may
    might must ought im ive
    of in on at to for from by with within about above across after against along among around as before behind below
    beneath beside besides between beyond during into near onto over per since than through throughout till toward
    towards under until upon via up out off
    and or but so yet if then because although though while whereas whether unless when whenever where wherever why how
    thus therefore hence consequently however also too very just only even still again ever already quite rather
    really here there now more most much many less least few several etc e.g. i.e. due owing inasmuch""".split()
)
# Names that look like plurals.
_SINGULAR = frozenset("jenkins https nats kerberos nagios devops analytics macos ddos paas saas iaas cors".split())
_TOKEN = re.compile(r"(?:[a-z]\.){2,}(?![a-z])|\b[cf](?:\+\+|#)|\w+(?:['-]\w+|\.(?:js|net|io|com|org|\d+)\b)*")
_STAND_IN = re.compile(r"\b(?:person ?[xyz](?:'?s)?|some(?:one|thing|where|people)_[a-z])\b")
_NOT = re.compile(r"\b(?:ca|wo|sha|\w+?) ?n't\b|\b(?:do|does|did|is|was|were|could|would)nt\b|\bcant\b")
_CLITIC = re.compile(r"'(?:s|re|ve|ll|d|m)$")


@cache
def _table(name: str) -> list[str]:
    # Searching the sorted lines opens several times faster than building a dict of them.
    return gzip.decompress((files("causegraph.data") / name).read_bytes()).decode().splitlines()


def look_up(table: str, word: str) -> str | None:
    """A word's entry in a packaged table of sorted `word<TAB>value` lines."""
    lines, prefix = _table(table), word + "\t"
    at = bisect_left(lines, prefix)
    return lines[at][len(prefix) :] if at < len(lines) and lines[at].startswith(prefix) else None


@lru_cache(maxsize=100_000)
def in_dictionary(word: str) -> bool:
    return word in STOP_WORDS or look_up("lemmas.tsv.gz", word) is not None


def normal(text: str) -> str:
    """Text as terms are named: composed accents, lower case, plain apostrophes, single spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().replace("\u2019", "'").split())


def tokens(text: str) -> list[str]:
    """The words of a text. Hyphens part dictionary words and stay in names.

    >>> tokens("PersonX didn't see the well-fed us-east-1 team")
    ['someone', 'not', 'see', 'the', 'well', 'fed', 'us-east-1', 'team']
    """
    text = normal(text)
    if "person" in text or "_" in text:
        text = _STAND_IN.sub("someone", text)
    if "n't" in text or "nt" in text:
        text = _NOT.sub("not", text)
    found = _TOKEN.findall(text)
    if "-" not in text:
        return found
    return [part for token in found for part in _unhyphenated(token)]


def _unhyphenated(token: str) -> list[str]:
    parts = token.split("-")
    return parts if all(len(part) > 1 and in_dictionary(part) for part in parts) else [token]


@lru_cache(maxsize=100_000)
def lemma(token: str) -> str:
    """
    >>> [lemma(word) for word in ["dying", "singing", "timeouts", "redeployed", "kubernetes", "dns"]]
    ['die', 'sing', 'timeout', 'redeploy', 'kubernetes', 'dns']
    """
    word = _CLITIC.sub("", token)
    if word in STOP_WORDS or word in _SINGULAR:
        return word
    if known := look_up("lemmas.tsv.gz", word):
        return known
    for start in range(max(2, len(word) - 20), len(word) - 4):  # a compound inflects as its last part does
        if word.endswith(("s", "ed", "ing")) and (known := look_up("lemmas.tsv.gz", word[start:])):
            return word[:start] + known
    return word[:-1] if re.search(r"[aeiouy].*[b-df-hk-np-rtv-z]s$", word) and len(word) > 4 else word


@lru_cache(maxsize=100_000)
def term(token: str) -> str | None:
    """A content word's lemma. Function words, numbers and single Latin letters are no terms."""
    word = lemma(token)
    if word in STOP_WORDS or (len(word) == 1 and word.isascii()) or not any(map(str.isalpha, word)):
        return None
    return word
