"""Multiple-choice causal questions, from COPA XML, JSON and tables."""

import re
import unicodedata
import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any
from xml.parsers import expat

from causegraph.errors import BadLineError, CauseGraphWarning, InputError
from causegraph.loaders import records
from causegraph.loaders.files import File
from causegraph.loaders.records import Record, first

MAX_CHOICES = 100
MAX_QUESTION_CHARS = 5_000  # for the premise, and for each choice
_MAX_XML_DEPTH = 20
_PREMISE = ("premise", "sentence", "p")
_ASKS_FOR = ("asksfor", "askfor", "question")
_LABEL = ("label", "mostplausiblealternative", "answer", "answerkey")
_CHOICE = re.compile(r"(?:choice|hypothesis|alternative|option|a)?(\d+)|(?:choice|option)([a-z])")
_DIRECTIONS = {"cause": "cause", "effect": "effect", "원인": "cause", "결과": "effect"}


def _clean(text: object, what: str) -> str:
    if not isinstance(text, str) or not text.strip():
        raise InputError(f"The {what} is empty or not text. Give a sentence.")
    if len(text) > MAX_QUESTION_CHARS:
        raise InputError(
            f"The {what} has {len(text):,} characters, and the limit is {MAX_QUESTION_CHARS:,}. Shorten it."
        )
    return " ".join(unicodedata.normalize("NFC", text).split())


@dataclass(frozen=True)
class Question:
    """Which choice is the likelier cause, or effect, of the premise? `label` is the right one's index."""

    premise: str
    choices: Sequence[str]
    asks_for: str
    label: int | None = None
    id: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "premise", _clean(self.premise, "premise"))
        if not isinstance(self.choices, list | tuple) or not 2 <= len(self.choices) <= MAX_CHOICES:
            raise InputError(f"A question needs at least two choices and at most {MAX_CHOICES}. Give each with -c.")
        object.__setattr__(self, "choices", tuple(_clean(choice, "choice") for choice in self.choices))
        if not (direction := _DIRECTIONS.get(records.key(str(self.asks_for)))):
            raise InputError(f"A question asks for 'cause' or 'effect', not {self.asks_for!r}. Say which.")
        object.__setattr__(self, "asks_for", direction)
        if self.label is not None and self.label not in range(len(self.choices)):
            raise InputError(f"The label names none of the {len(self.choices)} choices. Correct it.")

    def cause_and_effect(self, choice: str) -> tuple[str, str]:
        return (choice, self.premise) if self.asks_for == "cause" else (self.premise, choice)


def question_from(record: Mapping[str, Any], asks_for: str | None = None) -> Question:
    """A question without its label, from fields named as any of the known files name them."""
    fields = {records.key(name): value for name, value in record.items()}
    numbered = sorted(
        (int(match[1]) if match[1] else ord(match[2]), value)
        for name, value in fields.items()
        if (match := _CHOICE.fullmatch(name))
    )
    choices = [value for _, value in numbered]
    while choices and choices[-1] in ("", None):
        choices.pop()
    name = first(fields, "id", "idx", "index")
    return Question(
        first(fields, *_PREMISE),
        fields.get("choices") or choices,
        first(fields, *_ASKS_FOR) or asks_for or "",
        id=None if name is None else str(name),
    )


def _xml_items(file: File) -> Iterator[tuple[int, Record]]:
    parser = expat.ParserCreate("utf-8")
    items: list[tuple[int, Record]] = []
    path: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        path.append(records.key(tag))
        if len(path) > _MAX_XML_DEPTH:
            raise BadLineError(file.path, parser.CurrentLineNumber, "elements are nested too deeply for COPA XML.")
        if path[-1] == "item":
            items.append((parser.CurrentLineNumber, {records.key(name): value for name, value in attributes.items()}))

    def text(data: str) -> None:
        if "item" in path[:-1]:
            name = path[path.index("item") + 1]
            items[-1][1][name] = items[-1][1].get(name, "") + data

    def entity(*_: object) -> None:
        raise BadLineError(file.path, parser.CurrentLineNumber, "entities are not allowed. Write the text out.")

    parser.StartElementHandler, parser.EndElementHandler = start, lambda _: path.pop()
    parser.CharacterDataHandler, parser.EntityDeclHandler = text, entity
    try:
        for _, line in file.lines():
            parser.Parse(line + "\n")
        parser.Parse("", True)
    except expat.ExpatError as error:
        raise BadLineError(file.path, error.lineno, f"not valid XML ({expat.ErrorString(error.code)}).") from None
    return iter(items)


def _label_base(file: File, numbers: list[tuple[int, int]], fields: set[str]) -> int:
    """Whether labels count from 0 or 1. `numbers` has each label with its number of choices."""
    from_zero, from_one = any(n == 0 for n, _ in numbers), any(n == size for n, size in numbers)
    if from_zero and from_one:
        raise InputError(f"{file.path} has labels that count from 0 and others that count from 1. Use one way.")
    if from_zero or from_one or "mostplausiblealternative" in fields:
        return int(not from_zero)
    doubt = f"{file.path}: its labels could count from 0 or from 1"
    if "label" not in fields or not records.is_json(file):
        raise InputError(f"{doubt}. Say which with --label-base, or write them as letters.")
    warnings.warn(f"{doubt}; they are read from 0, as in SuperGLUE. See --label-base.", CauseGraphWarning, stacklevel=2)
    return 0


def _labelled(file: File, found: list[tuple[int, Record, Question]], base: int | None) -> Iterator[Question]:
    labels = [re.sub(r"\.0$", "", str(first(record, *_LABEL)).strip().lower()) for _, record, _ in found]
    sizes = [len(question.choices) for *_, question in found]
    numbers = [(int(n), size) for n, size in zip(labels, sizes, strict=True) if n.isdecimal() and int(n) <= size]
    if base is None:
        base = _label_base(file, numbers, set(found[0][1])) if numbers else 0
    for (line, _, question), label in zip(found, labels, strict=True):
        index = int(label) - base if label.isdecimal() else ord(label) - ord("a") if len(label) == 1 else -1
        if index in range(len(question.choices)):
            yield replace(question, label=index)
        elif label == "none":
            file.bad(line, "the question has no label. Add one, or answer unlabelled questions with `ask --file`.")
        else:
            file.bad(line, f"the label {label!r} names none of the {len(question.choices)} choices. Correct it.")


def questions_in(
    file: File, *, labelled: bool, asks_for: str | None = None, label_base: int | None = None
) -> list[Question]:
    head = file.head(1)
    if head and head[0][1].lstrip().startswith("<"):
        items = _xml_items(file)
    else:
        needs = "premise, choice1, choice2 and question (cause or effect)"
        items = records.records(file, lambda names: len(names) > 2 and not names.isdisjoint(_PREMISE), needs)
    found = []
    for line, record in items:
        try:
            found.append((line, record, question_from(record, asks_for)))
        except InputError as error:
            file.bad(line, str(error).replace("Give each with -c", "Name them choice1, choice2"))
    if not found:
        raise InputError(f"{file.path} holds no question. Check the file.")
    return list(_labelled(file, found, label_base)) if labelled else [question for *_, question in found]


def read_questions(
    path: str | PathLike[str],
    *,
    labelled: bool = False,
    asks_for: str | None = None,
    label_base: int | None = None,
    encoding: str = "utf-8",
) -> list[Question]:
    """The questions of a file, with their labels if `labelled`. `asks_for` serves those that do not say."""
    return questions_in(File(Path(path), encoding), labelled=labelled, asks_for=asks_for, label_base=label_base)
