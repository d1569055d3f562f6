"""Lines of plain text or Markdown to sentences, each with its line and what came before it."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from causegraph.text.words import STOP_WORDS

# Running text without a full stop is cut here, so that one sentence cannot fill the memory.
MAX_SENTENCE_CHARS = 4_000

_END = re.compile(r"""[.!?]+["'\u201d\u2019)\]]*(?:\s+|$)""")
_ABBREVIATION = re.compile(r"(?:^|[\s(])(?:(?i:mrs?|ms|dr|prof|st|vs|approx|fig|al|inc|cf)|(?:\w\.)+\w|[A-HJ-Z])$")
_HEADING = re.compile(r"#{1,6}\s+")
_ITEM = re.compile(r"(?:[-*+\u2022]|\d{1,3}[.)])\s+|\|")
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")  # as in a log that was copied from a terminal
_ENTITY = re.compile(r"&#?\w{1,8};")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_MARKUP = re.compile(r"\*+|`+|(?<!\w)_+(?=[^\W_])|(?<=[^\W_])_+(?!\w)")


class Sentence(NamedTuple):
    text: str
    line: int = 1
    before: tuple[str, ...] = ()  # up to two earlier sentences of the same paragraph, nearest first
    last: str = ""  # the sentence before, in any paragraph under the same heading
    title: str = ""  # the document's first heading
    heading: str = ""  # the heading that this is the first sentence under


def _continues(paragraph: str, last: str, line: str) -> bool:
    """Whether a line break is only a wrap. Some files hold a sentence a line and no full stops."""
    if last.endswith(",") or last.rsplit(None, 1)[-1] in STOP_WORDS:
        return True
    if line[0].islower():
        return not paragraph[0].islower() or len(last) >= 60
    return len(last) >= 70 and ":" not in line[:25]


def _split(text: str, starts: list[tuple[int, int]]) -> Iterator[tuple[int, str]]:
    """The sentences of joined lines. `starts` has each line's offset and number."""
    begin = at = 0
    ends = [
        end.end()
        for end in _END.finditer(text)
        if not _ABBREVIATION.search(text[max(0, end.start() - 12) : end.start()])
    ]
    for end in [*ends, len(text)]:
        while begin < end:
            stop = end
            if end - begin > MAX_SENTENCE_CHARS:
                stop = text.rfind(" ", begin + 1, begin + MAX_SENTENCE_CHARS) + 1 or begin + MAX_SENTENCE_CHARS
            while at + 1 < len(starts) and starts[at + 1][0] <= begin:
                at += 1
            yield starts[at][1], text[begin:stop].strip()
            begin = stop


def _blocks(lines: Iterable[tuple[int, str]], markdown: bool) -> Iterator[tuple[str, int, str]]:
    """(kind, line, text), where kind is heading, break or sentence."""
    text, last, fenced = "", "", False
    starts: list[tuple[int, int]] = []
    for number, line in lines:
        line = (_COLOUR.sub("", line) if "\x1b" in line else line).strip()
        if markdown:
            fence = line.startswith(("```", "~~~"))
            fenced ^= fence
            line = "" if fenced or fence else line.lstrip("> ")
        heading, item = _HEADING.match(line), _ITEM.match(line)
        if marker := heading or item:
            line = line[marker.end() :]
        if markdown:
            line = _MARKUP.sub("", _LINK.sub(r"\1", line))
            line = _ENTITY.sub(lambda entity: html.unescape(entity[0]), line).strip()
        if not line.strip("-=_| "):
            line = ""
        ended = last.endswith((".", "!", "?")) and not _ABBREVIATION.search(last[-13:-1])
        if text and (not line or marker or ended or len(text) > MAX_SENTENCE_CHARS or not _continues(text, last, line)):
            yield from (("sentence", *found) for found in _split(text, starts))
            text, starts = "", []
        if heading or not line:
            yield "heading" if line else "break", number, line
        else:
            starts.append((len(text), number))
            text, last = text + line + " ", line
    yield from (("sentence", *found) for found in _split(text, starts))


def sentences(lines: Iterable[tuple[int, str]], *, markdown: bool = False) -> Iterator[Sentence]:
    """The sentences of one document's numbered lines. In Markdown, code blocks and markup are left out."""
    before: tuple[str, ...] = ()
    title = heading = last = ""
    for kind, line, text in _blocks(lines, markdown):
        if kind == "heading":
            yield Sentence(text, line, title=title)
            title, heading, before, last = title or text, text, (), ""
        elif kind == "break":
            before = ()
        elif text:
            yield Sentence(text, line, before, last, title, heading)
            before, last, heading = (text, *before[:1]), text, ""
