"""Fit the weights of the model and of the graph on scores of questions that the model was not trained on."""

from collections.abc import Sequence

import numpy as np

from causegraph.graph.store import Store
from causegraph.loaders.questions import Question
from causegraph.reasoning.asking import Options, graph_verdicts
from causegraph.reasoning.fusion import graph_feature
from causegraph.training.softmax import fit_choices


def fit_fusion(store: Store, questions: Sequence[Question], logits: Sequence[Sequence[float]]) -> tuple[float, float]:
    """Neither weight is negative, and the model always has some. Foreign questions bear only on the model's."""
    verdicts, _ = graph_verdicts(store, questions, questions, Options())
    features = [np.column_stack([own, graph_feature(verdict)]) for own, verdict in zip(logits, verdicts, strict=True)]
    model, graph = fit_choices(features, [question.label or 0 for question in questions], 1.0, positive=True)
    return round(max(float(model), 0.01), 4), round(float(graph), 4)
