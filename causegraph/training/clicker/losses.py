"""CLICKER's Eq. 4 to 6, each as a mean over questions.

Embeddings are questions x choices x size. `labels` has each right choice, and `real` is False where a question has
fewer choices than the longest.
"""

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity

LOSSES = ("align", "diff", "nc")


def _right(embeddings: Tensor, labels: Tensor) -> Tensor:
    return embeddings[torch.arange(len(labels)), labels]


def _to_wrong(embeddings: Tensor, labels: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
    """The cosine of each choice with the right one, and which choices are wrong."""
    wrong = real & (torch.arange(real.shape[1], device=real.device) != labels[:, None])
    return cosine_similarity(_right(embeddings, labels)[:, None], embeddings, dim=-1), wrong


def distance(first: Tensor, second: Tensor) -> Tensor:
    return (1 - cosine_similarity(first, second, dim=-1)).mean()


def align(english: Tensor, other: Tensor, labels: Tensor) -> Tensor:
    """Eq. 4: the right choice has one commonsense embedding in both languages."""
    return distance(_right(english, labels), _right(other, labels))


def diff(english: Tensor, other: Tensor, labels: Tensor, real: Tensor) -> Tensor:
    """Eq. 5: in each language, the wrong choices' commonsense is unlike the right one's."""
    sides = (_to_wrong(each, labels, real) for each in (english, other))
    return torch.stack([(cosines.clamp(min=0) * wrong).sum(1).mean() for cosines, wrong in sides]).sum()


def nc(english: Tensor, other: Tensor, labels: Tensor, real: Tensor) -> Tensor:
    """Eq. 6: what is not commonsense is the same in all choices, and in both languages."""
    sides = (_to_wrong(each, labels, real) for each in (english, other))
    within = torch.stack([((1 - cosines) * wrong).sum(1).mean() for cosines, wrong in sides]).sum()
    return within + align(english, other, labels)
