"""The model's and the graph's scores as one."""

import math
from collections.abc import Sequence

from causegraph.reasoning.plausibility import Verdict

_DOUBT = 0.2  # of the graph's shares, spread evenly, so that it never rules a choice out


def graph_feature(verdict: Verdict) -> list[float]:
    """The same for every choice where the graph has no basis."""
    return [math.log((1 - _DOUBT) * share + _DOUBT / len(verdict.scores)) for share in verdict.shares]


def fused(logits: Sequence[float], verdict: Verdict, weights: tuple[float, float]) -> list[float]:
    return [
        weights[0] * logit + weights[1] * share for logit, share in zip(logits, graph_feature(verdict), strict=True)
    ]


def softmax(logits: Sequence[float]) -> list[float]:
    powers = [math.exp(logit - max(logits)) for logit in logits]
    return [power / sum(powers) for power in powers]
