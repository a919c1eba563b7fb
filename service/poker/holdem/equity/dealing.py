"""Random hands and boards, for the sampler's kernels.

The generator is SplitMix64. Its state is a counter that each function takes and hands back.
"""

from typing import Any

import numpy as np

from service.poker.cards import CARD_SLOTS
from service.poker.compiled import Array, Floats, Ints, kernel, step

State = Any  # a uint64, whose arithmetic wraps

_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX, _SECOND_MIX = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_LOW_HALF = 0xFFFFFFFF
_ALIAS_BITS = 16


@step
def _random_bits(state: State) -> tuple[State, Any]:
    state += _STRIDE
    bits = (state ^ state >> np.uint64(30)) * _FIRST_MIX
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND_MIX
    return state, np.int64(bits ^ bits >> np.uint64(31))


@kernel("float64[::1]", "int64[::1]")
def alias_table(weights: Floats, starts: Ints) -> Ints:
    """Walker's aliases: for each combo, `chance in 2^32 of keeping it << 16 | the other combo`."""
    table, shares = np.empty(len(weights), np.int64), np.empty(len(weights))
    for player in range(len(starts) - 1):
        start, end = starts[player], starts[player + 1]
        mean = weights[start:end].sum() / (end - start)
        for combo in range(start, end):
            shares[combo], table[combo] = weights[combo] / mean, 1 << 32 + _ALIAS_BITS | combo
        donor = start
        for combo in range(start, end):
            short = combo if shares[combo] < 1 else -1
            while short >= 0:
                while donor < end and shares[donor] <= 1:
                    donor += 1
                if donor == end:  # only rounding error is left
                    break
                table[short] = np.int64(shares[short] * 2**32) << _ALIAS_BITS | donor
                shares[donor] -= 1 - shares[short]
                short = donor if shares[donor] < 1 and donor < combo else -1
    return table


@step
def draw_combo(state: State, player: int, starts: Ints, aliases: Ints) -> tuple[State, Any]:
    """One of a player's combos, in proportion to its weight."""
    state, bits = _random_bits(state)
    size = starts[player + 1] - starts[player]
    combo = np.uint16(starts[player] + ((bits >> 32 & _LOW_HALF) * size >> 32))
    kept = bits & _LOW_HALF < aliases[combo] >> _ALIAS_BITS
    return state, combo if kept else np.uint16(aliases[combo])


@step
def _take_cards(bits: int, left: int, missing: int) -> tuple[int, int]:
    """Each six bits name a card slot; slots that are empty or taken are passed over."""
    for shift in range(0, 60, 6):
        slot = bits >> shift & CARD_SLOTS - 1
        found = left >> slot & (missing > 0)
        left ^= found << slot
        missing -= found
    return left, missing


@step
def draw_boards(
    state: State, count: int, unseen: int, used: Ints, drawn: Ints, missing: Ints
) -> State:
    """Draw `count` cards for each deal, clear of its `used` cards.

    The first two rounds have no branches, so the compiler runs several deals at a time. They
    leave few deals unfinished.
    """
    for deal in range(len(used)):
        drawn[deal], missing[deal] = 0, count
    for _ in range(2):
        for deal in range(len(used)):
            state, bits = _random_bits(state)
            free = unseen & ~used[deal]
            left, missing[deal] = _take_cards(bits, free ^ drawn[deal], missing[deal])
            drawn[deal] = free ^ left
    for deal in range(len(used)):
        while missing[deal]:
            state, bits = _random_bits(state)
            free = unseen & ~used[deal]
            left, missing[deal] = _take_cards(bits, free ^ drawn[deal], missing[deal])
            drawn[deal] = free ^ left
    return state


@step
def seat_afresh(
    state: State, masks: Ints, starts: Ints, aliases: Ints, seatings: Array, used: Ints
) -> State:
    """Give each deal a seating of its own. One that collides is overwritten by the next."""
    deal = np.uint64(0)
    while deal < len(used):
        cards = collisions = 0
        for player in range(len(seatings)):
            state, combo = draw_combo(state, player, starts, aliases)
            seatings[player, deal] = combo
            collisions |= cards & masks[combo]
            cards |= masks[combo]
        used[deal] = cards
        deal += np.uint64(collisions == 0)
    return state


@step
def seat_at_once(
    state: State, masks: Ints, starts: Ints, aliases: Ints, seating: Array
) -> tuple[State, int]:
    """Draw every hand blind. Returns the cards used, or 0 if any two collide."""
    used = 0
    for player in range(len(seating)):
        state, combo = draw_combo(state, player, starts, aliases)
        if used & masks[combo]:
            return state, 0
        seating[player] = combo
        used |= masks[combo]
    return state, used


@step
def seat_in_turn(
    state: State, masks: Ints, weights: Floats, starts: Ints, seating: Array
) -> tuple[State, int, float]:
    """Draw each hand from those still free. Returns the cards used (0 at a dead end) and a weight.

    Drawing in turn favours seatings that leave later players little choice. The product of the
    weight that each player had to choose from undoes that.
    """
    used, correction = 0, 1.0
    for player in range(len(seating)):
        free = 0.0
        for combo in range(starts[player], starts[player + 1]):
            free += weights[combo] * (masks[combo] & used == 0)
        if not free:
            return state, 0, 0.0
        state, bits = _random_bits(state)
        point, combo = free * (bits & _LOW_HALF) / 2**32, starts[player] - 1
        while point >= 0:
            combo += 1
            point -= weights[combo] * (masks[combo] & used == 0)
        seating[player] = combo
        used |= masks[combo]
        correction *= free
    return state, used, correction


@step
def seat_by_walking(
    state: State,
    masks: Ints,
    weights: Floats,
    starts: Ints,
    aliases: Ints,
    in_turn: bool,
    walk: int,
    seating: Array,
    seatings: Array,
    used: Ints,
    corrections: Floats,
) -> State:
    """Draw a fresh seating every `walk` deals; between them, offer each player in turn a hand."""
    steps_left, mover, cards, correction = 0, 0, 0, 1.0
    for deal in range(len(used)):
        if steps_left:
            mover = mover + 1 if mover + 1 < len(seating) else 0
            state, offered = draw_combo(state, mover, starts, aliases)
            held = seating[mover]
            others = cards ^ masks[held]
            # Arithmetic, since a branch here could not be predicted.
            seating[mover] = held ^ (held ^ offered) * (masks[offered] & others == 0)
            cards = others | masks[seating[mover]]
        else:
            steps_left, cards = walk, 0
            while in_turn and not cards:
                state, cards, correction = seat_in_turn(state, masks, weights, starts, seating)
            while not cards:
                state, cards = seat_at_once(state, masks, starts, aliases, seating)
        steps_left -= 1
        used[deal], corrections[deal] = cards, correction
        for player in range(len(seating)):
            seatings[player, deal] = seating[player]
    return state
