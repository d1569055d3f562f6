"""Knowledge from labelled questions: the premise and the right answer of e-CARE and SocialIQA."""

import re
from collections.abc import Iterator

from causegraph.errors import InputError
from causegraph.loaders import records
from causegraph.loaders.files import File, unpacked_name
from causegraph.loaders.formats.links import Link, event_link
from causegraph.loaders.questions import questions_in

_ASKS_CAUSE = re.compile(r"^why\b|\b(?:before|beforehand|prior)\b|need(?:ed)? to do\W*$", re.I)
_ASKS_EFFECT = re.compile(r"\b(?:next|after|afterwards?|result|happen|feel|will|now)\b", re.I)


def ecare(file: File) -> Iterator[Link]:
    for question in questions_in(file, labelled=True):
        yield from event_link(*question.cause_and_effect(question.choices[question.label or 0]))


def is_socialiqa(names: set[str]) -> bool:
    return {"context", "question", "answera", "answerb", "answerc"} <= names


def _labels(file: File) -> list[str]:
    """The labels in `train-labels.lst` beside `train.jsonl`."""
    path = file.path.with_name(f"{unpacked_name(file.path).stem}-labels.lst")
    if not path.exists():
        raise InputError(f"{file.path} has no labels. Put SocialIQA's {path.name} beside it.")
    return [text.strip() for _, text in File(path, file.encoding).lines() if text.strip()]


def socialiqa(file: File) -> Iterator[Link]:
    """The question's wording gives the direction. "How would you describe X?" is not causal."""
    labels: list[str] = []
    count = 0
    for count, (line, record) in enumerate(records.records(file, is_socialiqa, "context, question and answerA-C"), 1):
        if (label := records.first(record, "label", "correct")) is None:
            labels = labels or _labels(file)
            label = "".join(labels[count - 1 : count]) or "1"  # too few labels are refused below
        letter = {"1": "a", "2": "b", "3": "c"}.get(str(label), str(label).lower())
        if not is_socialiqa(set(record)) or letter not in ("a", "b", "c"):
            file.bad(line, f"expected context, question, answerA-C and a label from 1 to 3, not {label!r}. Correct it.")
            continue
        context, question, answer = (str(record[name]) for name in ("context", "question", "answer" + letter))
        if _ASKS_CAUSE.search(question):
            yield from event_link(answer, context)
        elif _ASKS_EFFECT.search(question):
            yield from event_link(context, answer)
    if labels and len(labels) != count:
        raise InputError(
            f"{file.path} has {count} readable questions and {len(labels)} labels. They must match line for line."
        )
