"""Seeded bootstrap intervals."""

from collections.abc import Sequence

RESAMPLES = 2_000


def interval(values: Sequence[float], seed: int = 0) -> list[float]:
    """The 95% bootstrap interval of a mean. For a paired interval, give the differences question by question."""
    return ratio_interval(values, [1.0] * len(values), seed)


def ratio_interval(parts: Sequence[float], wholes: Sequence[float], seed: int = 0) -> list[float]:
    """The same for the ratio of two sums over the same questions. The sum of `wholes` must be clearly above 0."""
    import numpy as np

    distinct, times = np.unique(np.column_stack([parts, wholes]), return_counts=True, axis=0)
    sums = np.random.default_rng(seed).multinomial(len(parts), times / len(parts), RESAMPLES) @ distinct
    return [float(bound) for bound in np.quantile(sums[:, 0] / sums[:, 1].clip(1e-9), [0.025, 0.975])]
