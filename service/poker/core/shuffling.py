"""Random bits and random cards, for kernels.

The generator is SplitMix64. Its state is a counter that each function takes and hands back.
"""

from typing import Any

import numpy as np

from service.poker.core.arrays import Ints
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.compiled import step

State = Any  # a uint64, whose arithmetic wraps

LOW_HALF = 0xFFFFFFFF
_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX, _SECOND_MIX = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


@step
def random_bits(state: State) -> tuple[State, Any]:
    state += _STRIDE
    bits = (state ^ (state >> np.uint64(30))) * _FIRST_MIX
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_MIX
    return state, np.int64(bits ^ (bits >> np.uint64(31)))


@step
def random_fraction(state: State) -> tuple[State, float]:
    state, bits = random_bits(state)
    return state, (bits & (2**53 - 1)) / 2**53


@step
def take_cards(bits: int, left: int, missing: int) -> tuple[int, int]:
    """Each six bits name a card slot; slots that are empty or taken are passed over."""
    for shift in range(0, 60, 6):
        slot = (bits >> shift) & (CARD_SLOTS - 1)
        found = (left >> slot) & (missing > 0)
        left ^= found << slot
        missing -= found
    return left, missing


@step
def draw_cards(
    state: State, count: int, unseen: int, used: Ints, drawn: Ints, missing: Ints
) -> State:
    """Draw `count` cards for each deal, clear of its `used` cards. `missing` is scratch.

    Rounds over all the deals have no branches, so the compiler runs several deals at a time. The
    few that they leave unfinished are then seen to one by one.
    """
    drawn.fill(0)
    missing.fill(count)
    unfinished = len(used) if count else 0
    while 16 * unfinished > len(used):
        unfinished = 0
        for deal in range(len(used)):
            state = _draw_more(state, unseen & ~used[deal], deal, drawn, missing)
            unfinished += missing[deal] > 0
    for deal in range(len(used)):
        while missing[deal]:
            state = _draw_more(state, unseen & ~used[deal], deal, drawn, missing)
    return state


@step
def _draw_more(state: State, free: int, deal: int, drawn: Ints, missing: Ints) -> State:
    state, bits = random_bits(state)
    left, missing[deal] = take_cards(bits, free ^ drawn[deal], missing[deal])
    drawn[deal] = free ^ left
    return state
