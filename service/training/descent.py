"""Minimise a loss by Adam, with gradients from JAX."""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context
from typing import Any, TypeVar

import jax
import numpy as np
import optax
from numpy.random import RandomState

from service.poker.core.arrays import Array

Weights = TypeVar("Weights")

LEARNING_RATE = 0.01


def descend(
    start: Weights,
    loss: Callable[[Weights, Any], Any],
    batches: Callable[[], Any],
    steps: int,
    penalty: float,
    learning_rate: float = LEARNING_RATE,
) -> Weights:
    """`start` is any nest of tuples and arrays. `penalty` is on half the squared weights."""
    schedule = optax.cosine_decay_schedule(learning_rate, steps)
    optimiser = optax.chain(optax.add_decayed_weights(penalty), optax.adam(schedule))

    @jax.jit
    def step(weights: Weights, state: Any, batch: Any) -> tuple[Weights, Any]:
        changes, state = optimiser.update(jax.grad(loss)(weights, batch), state, weights)
        return optax.apply_updates(weights, changes), state

    weights, state = start, optimiser.init(start)
    for _ in range(steps):
        weights, state = step(weights, state, batches())
    fitted: Weights = jax.tree.map(np.array, weights)
    return fitted


def apart(fit: Callable[..., Weights], *arguments: Any) -> Weights:
    """Run a fit in a process of its own. Once JAX has started its threads, a fork is unsafe."""
    with ProcessPoolExecutor(1, get_context("fork")) as pool:
        return pool.submit(fit, *arguments).result()


def new_layers(dice: RandomState, sizes: Sequence[int]) -> list[tuple[Array, Array]]:
    """The last layer starts at 0."""
    layers = [
        (dice.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs))
        for inputs, outputs in pairwise(sizes)
    ]
    layers[-1][0][:] = 0
    return [(matrix.astype(np.float32), bias.astype(np.float32)) for matrix, bias in layers]
