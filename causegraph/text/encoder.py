"""Texts to vectors: the mean of a pretrained encoder's token states."""

import threading
from collections.abc import Sequence
from functools import cache

import numpy as np

from causegraph.progress import progress
from causegraph.text import pretrained


class Encoder:
    """`layers` count from 1, and their means are put side by side. Without them it is the last layer's."""

    def __init__(self, name: str, layers: tuple[int, ...] = ()) -> None:
        depth = {"num_hidden_layers": max(layers)} if layers else {}  # the layers above are never loaded
        self.tokenizer, self._model = pretrained.load(name, "AutoModel", add_pooling_layer=False, **depth)
        self._layers = layers or (-1,)
        self._lock = threading.Lock()  # the tokenizer is not safe between threads, and one run takes every core

    def pieces(self, text: str) -> list[str]:
        with self._lock:
            return list(self.tokenizer.tokenize(text))

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        import torch

        config = self._model.config
        vectors = np.zeros((len(texts), len(self._layers) * config.hidden_size), np.float32)
        sizes = {"tokens": 1024, "longest": config.max_position_embeddings - 2}
        with self._lock, torch.inference_mode(), progress("Encoding", len(texts)) as advance:
            for positions, batch in pretrained.batches(self.tokenizer, texts, **sizes):
                states = self._model(**batch.to(self._model.device), output_hidden_states=True).hidden_states
                mask = batch["attention_mask"].unsqueeze(-1)
                means = [(states[layer] * mask).sum(1) / mask.sum(1) for layer in self._layers]
                vectors[positions] = torch.cat(means, 1).cpu().numpy()
                advance(len(positions))
        return vectors


_LOADING = threading.Lock()
_load = cache(Encoder)


def encoder(name: str, layers: tuple[int, ...] = ()) -> Encoder:
    """The process's one copy of an encoder."""
    with _LOADING:
        return _load(name, layers)
