"""Logistic regression over the choices of questions."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize


def fit_choices(
    features: Sequence[np.ndarray],
    labels: Sequence[int],
    penalty: float,
    *,
    positive: bool = False,
    around: np.ndarray | float = 0.0,
) -> np.ndarray:
    """The weights under which the labelled choices are likeliest. Each question has a row of features a choice.

    The penalty draws them towards `around`.
    """
    rows = np.concatenate(features).astype(np.float64)
    sizes = [len(choices) for choices in features]
    starts = np.cumsum([0, *sizes[:-1]])
    right = starts + labels

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = rows @ weights
        log_totals = np.logaddexp.reduceat(logits, starts)
        errors = np.exp(logits - np.repeat(log_totals, sizes))
        errors[right] -= 1
        away = weights - around
        return (log_totals - logits[right]).sum() + penalty * away @ away / 2, errors @ rows + penalty * away

    bounds = [(0, None)] * rows.shape[1] if positive else None
    return np.asarray(minimize(loss, np.zeros(rows.shape[1]) + around, jac=True, method="L-BFGS-B", bounds=bounds).x)


def fit_sharpness(logits: Sequence[np.ndarray], labels: Sequence[int]) -> float:
    """The factor that calibrates held-out logits: one over their temperature."""
    return round(max(float(fit_choices([each[:, None] for each in logits], labels, 1.0)[0]), 0.05), 4)
