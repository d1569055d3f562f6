"""The XLM-R scorer: a linear head on the frozen encoder's states, and the folder that it is kept in."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from causegraph.errors import ModelError
from causegraph.loaders.questions import Question
from causegraph.scratch import whole_file
from causegraph.text.encoder import encoder

FORMAT = 1
DEFAULT = "default"
CONFIG, WEIGHTS = "causegraph.json", "head.safetensors"


def prompt(cause: str, effect: str) -> str:
    """The encoder fills the gap with a connective if one fits, and its states show how well.

    >>> prompt("It rained.", "The street was wet.")
    'It rained, <mask> the street was wet.'
    """
    return f"{cause.rstrip('.。 ')}, <mask> {effect[0].lower()}{effect[1:]}"


def prompts(questions: Sequence[Question]) -> list[str]:
    return [prompt(*question.cause_and_effect(choice)) for question in questions for choice in question.choices]


def by_question(values: np.ndarray, questions: Sequence[Question]) -> list[np.ndarray]:
    return np.split(values, np.cumsum([len(question.choices) for question in questions]))[:-1]


@dataclass(frozen=True)
class Model:
    encoder: str
    layers: tuple[int, ...]
    head: np.ndarray = field(repr=False)
    fusion: tuple[float, float]  # the weights of the model's score and of the graph's
    training: dict[str, Any] = field(default_factory=dict)  # what it was trained on, and how well it did

    @property
    def checksum(self) -> str:
        return hashlib.sha256(self.head.tobytes() + repr(self.fusion).encode()).hexdigest()[:8]

    def scores(self, questions: Sequence[Question]) -> list[list[float]]:
        """A logit for each choice."""
        texts = prompts(questions)
        distinct = list(dict.fromkeys(texts))  # so that equal choices tie exactly
        vectors = encoder(self.encoder, self.layers)(distinct)
        if vectors.shape[1] != len(self.head):
            raise ModelError(f"This head was not trained on {self.encoder}. Train it again with `train copa`.")
        logits = dict(zip(distinct, vectors @ self.head, strict=True))
        return [part.tolist() for part in by_question(np.array([logits[text] for text in texts]), questions)]

    def save(self, folder: str | PathLike[str]) -> None:
        config = {"format": FORMAT, "kind": "head", "encoder": self.encoder, "layers": self.layers}
        config |= {"fusion": dict(zip(("model", "graph"), self.fusion, strict=True)), "training": self.training}
        with whole_file(Path(folder, CONFIG)) as described, whole_file(Path(folder, WEIGHTS)) as weights:
            save_file({"head": self.head.astype(np.float32)}, weights)
            weights.chmod(0o644)
            described.write_text(json.dumps(config, indent=2) + "\n")


def load_model(name: str | PathLike[str] | None = None) -> Model:
    """The shipped model, or one that `train` wrote. Its encoder is loaded at the first question."""
    folder = Path(str(files("causegraph.data") / "model")) if name in (None, DEFAULT) else Path(str(name)).expanduser()
    if not (folder / CONFIG).is_file():
        raise ModelError(f"There is no model {str(name)!r}. Give {DEFAULT!r}, or a folder that `train copa` wrote.")
    try:
        config = json.loads((folder / CONFIG).read_text(encoding="utf-8-sig"))
        if (config["format"], config["kind"]) != (FORMAT, "head"):
            raise ModelError(
                f"The model in {folder} has a newer format than this causegraph reads. Upgrade causegraph."
            )
        fusion = config["fusion"]["model"], config["fusion"]["graph"]
        head = load_file(folder / WEIGHTS)["head"]
        return Model(config["encoder"], tuple(config["layers"]), head, fusion, config.get("training", {}))
    except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
        raise ModelError(f"The model in {folder} is damaged ({error!r}). Copy or train it again.") from None
