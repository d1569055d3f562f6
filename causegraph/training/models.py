"""`train copa` and `train fusion`: from files of questions to a model folder."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from causegraph.errors import InputError
from causegraph.graph.store import Store
from causegraph.loaders.questions import Question, read_questions
from causegraph.reasoning.evaluation import credit, interval
from causegraph.reasoning.model import Model, load_model
from causegraph.training.copa import ENCODER, layers_of, train_head, without
from causegraph.training.fusion import fit_fusion

Paths = Sequence[str | PathLike[str]]


def _training_sets(
    paths: Paths, limit: int | None = None, *, encoding: str, label_base: int | None
) -> dict[str, list[Question]]:
    found = {}
    for path in map(Path, paths):
        if "test" in path.name.lower().replace("-", ".").replace("_", ".").split("."):
            raise InputError(
                f"{path} is named as a test set, and nothing is fitted to those. Rename it if it is not one."
            )
        name = path.name if path.name not in found else str(path)
        found[name] = read_questions(path, labelled=True, encoding=encoding, label_base=label_base)[:limit]
    return found


def train_copa(
    store: Store,
    paths: Paths,
    out: str | PathLike[str],
    *,
    encoder: str = ENCODER,
    layers: Sequence[int] | None = None,
    exclude: Paths = (),
    limit: int | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
    label_base: int | None = None,
) -> Model:
    held_out = [question for path in exclude for question in read_questions(path, encoding=encoding)]
    read = _training_sets(paths, limit, encoding=encoding, label_base=label_base)
    sets = {name: kept for name, questions in read.items() if (kept := without(questions, held_out))}
    questions = [question for each in sets.values() for question in each]
    Path(out).mkdir(parents=True, exist_ok=True)  # fail before the slow part
    encoder = str(Path(encoder).resolve()) if Path(encoder).is_dir() else encoder
    chosen = layers_of(encoder, layers)
    head, logits = train_head(questions, encoder, chosen, seed)
    earned = iter([credit(each.tolist(), question.label) for each, question in zip(logits, questions, strict=True)])
    files = []
    for name, each in sets.items():
        credits = [next(earned) for _ in each]
        figures = {
            "cross_validation": round(sum(credits) / len(each), 4),
            "interval": [round(x, 4) for x in interval(credits)],
        }
        files.append({"file": name, "questions": len(each), **figures})
    fusion = fit_fusion(store, questions, [each.tolist() for each in logits])
    model = Model(encoder, chosen, head, fusion, {"files": files, "seed": seed})
    model.save(out)
    return model


def train_fusion(
    store: Store,
    paths: Paths,
    out: str | PathLike[str],
    *,
    model: str | PathLike[str] | None = None,
    encoding: str = "utf-8",
    label_base: int | None = None,
) -> Model:
    sets = _training_sets(paths, encoding=encoding, label_base=label_base)
    questions = [question for each in sets.values() for question in each]
    start = load_model(model)
    fusion = fit_fusion(store, questions, start.scores(questions))
    fitted = replace(start, fusion=fusion, training=start.training | {"fusion_files": list(sets)})
    fitted.save(out)
    return fitted
