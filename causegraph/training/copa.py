"""Train the head of the XLM-R scorer on COPA-style questions, in any language."""

import json
import random
from collections.abc import Collection, Sequence

import numpy as np

from causegraph.errors import InputError
from causegraph.loaders.questions import Question
from causegraph.reasoning.model import by_question, prompts
from causegraph.text.memo import remembered_vectors
from causegraph.text.pretrained import model_folder
from causegraph.text.words import tokens
from causegraph.training.softmax import fit_choices

ENCODER = "FacebookAI/xlm-roberta-large"
FOLDS = 5
_PENALTY = 330  # for one layer; it grows with the square root of their number


def _wording(text: str) -> str:
    return " ".join(tokens(text))


def _choices(question: Question) -> frozenset[str]:
    """What a question shares with its mirror in Balanced COPA."""
    return frozenset(map(_wording, question.choices))


def without(questions: Sequence[Question], held_out: Collection[Question]) -> list[Question]:
    """The questions that neither have a held-out premise nor mirror one that has."""
    premises = {_wording(question.premise) for question in held_out}
    mirrored = {_choices(question) for question in questions if _wording(question.premise) in premises}
    return [question for question in questions if _choices(question) not in mirrored]


def layers_of(encoder: str, layers: Sequence[int] | None) -> tuple[int, ...]:
    """By default the four layers that end five sixths of the way up: 17 to 20 of 24."""
    try:
        depth = json.loads((model_folder(encoder) / "config.json").read_text())["num_hidden_layers"]
    except (OSError, ValueError, KeyError):
        raise InputError(f"{encoder} is not an encoder such as XLM-R. Give a Hugging Face name or folder.") from None
    top = max(1, round(depth * 5 / 6))
    chosen = tuple(sorted(set(layers or range(max(1, top - 3), top + 1))))
    if not 1 <= chosen[0] <= chosen[-1] <= depth:
        raise InputError(f"{encoder} has the layers 1 to {depth}. Choose --layer among them.")
    return chosen


def _fit(states: Sequence[np.ndarray], labels: Sequence[int], penalty: float) -> np.ndarray:
    centred = [choices - choices.mean(0) for choices in states]
    scale = 2 * np.concatenate(centred).std(0) + 1e-8  # for two choices, the spread of their difference
    return np.asarray(fit_choices([choices / scale for choices in centred], labels, penalty) / scale)


def train_head(
    questions: Sequence[Question], encoder: str, layers: tuple[int, ...], seed: int
) -> tuple[np.ndarray, list[np.ndarray]]:
    """The head, and each question's logits from a head that saw neither it nor its mirror. Both are calibrated."""
    groups = sorted({_choices(question) for question in questions}, key=sorted)
    if len(groups) < FOLDS:
        raise InputError(f"Training needs at least {FOLDS} different questions, and has {len(groups)}. Give more.")
    random.Random(seed).shuffle(groups)
    fold_of = {group: at % FOLDS for at, group in enumerate(groups)}
    folds = [fold_of[_choices(question)] for question in questions]
    states = by_question(remembered_vectors("Encoding questions", encoder, layers, prompts(questions), 128), questions)
    labels, penalty = [question.label or 0 for question in questions], _PENALTY * len(layers) ** 0.5
    heads = []
    for fold in range(FOLDS):
        others = [at for at, own in enumerate(folds) if own != fold]
        heads.append(_fit([states[at] for at in others], [labels[at] for at in others], penalty))
    logits = [choices @ heads[fold] for choices, fold in zip(states, folds, strict=True)]
    sharpness = max(fit_choices([each[:, None] for each in logits], labels, 1.0)[0], 0.05)
    return (sharpness * _fit(states, labels, penalty)).astype(np.float32), [sharpness * each for each in logits]
