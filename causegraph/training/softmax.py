"""Logistic regression over the choices of questions."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize


def fit_choices(
    features: Sequence[np.ndarray], labels: Sequence[int], penalty: float, *, positive: bool = False
) -> np.ndarray:
    """The weights under which the labelled choices are likeliest. Each question has a row of features a choice."""
    rows = np.concatenate(features).astype(np.float64)
    sizes = [len(choices) for choices in features]
    starts = np.cumsum([0, *sizes[:-1]])
    right = starts + labels

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits = rows @ weights
        log_totals = np.logaddexp.reduceat(logits, starts)
        errors = np.exp(logits - np.repeat(log_totals, sizes))
        errors[right] -= 1
        return (log_totals - logits[right]).sum() + penalty * weights @ weights / 2, errors @ rows + penalty * weights

    bounds = [(0, None)] * rows.shape[1] if positive else None
    return np.asarray(minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B", bounds=bounds).x)
