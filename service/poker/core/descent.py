"""Fit a network's weights by gradient descent (Adam, with a cosine schedule)."""

from collections.abc import Callable, Sequence
from math import cos, pi

import numpy as np

from service.poker.core.arrays import Array

_LEARNING_RATE, _MOMENTUM, _SMOOTHING = 0.01, 0.9, 0.999


def descend(
    parts: Sequence[Array], gradients: Callable[[], Sequence[Array]], steps: int, penalty: float
) -> None:
    """Change `parts` in place. `gradients` gives theirs on a new batch."""
    means, squares = ([np.zeros_like(part) for part in parts] for _ in range(2))
    for step in range(1, steps + 1):
        rate = _LEARNING_RATE * (1 + cos(pi * step / steps)) / 2
        for part, gradient, mean, square in zip(parts, gradients(), means, squares, strict=True):
            slope = gradient + part * penalty
            mean += (1 - _MOMENTUM) * (slope - mean)
            square += (1 - _SMOOTHING) * (slope**2 - square)
            spread = np.sqrt(square / (1 - _SMOOTHING**step)) + 1e-8
            np.subtract(part, rate / (1 - _MOMENTUM**step) * mean / spread, out=part)
