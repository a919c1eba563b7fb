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


@step
def random_fraction(state: State) -> tuple[State, float]:
    state, bits = _random_bits(state)
    return state, (bits & 2**53 - 1) / 2**53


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
def _combo_or_alias(place: int, bits: int, aliases: Ints) -> Any:
    combo = np.uint16(place)
    kept = bits & _LOW_HALF < aliases[combo] >> _ALIAS_BITS
    return combo if kept else np.uint16(aliases[combo])


@step
def draw_combo(state: State, player: int, starts: Ints, aliases: Ints) -> tuple[State, Any]:
    """One of a player's combos, in proportion to its weight."""
    state, bits = _random_bits(state)
    size = starts[player + 1] - starts[player]
    place = starts[player] + ((bits >> 32 & _LOW_HALF) * size >> 32)
    return state, _combo_or_alias(place, bits, aliases)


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

    Rounds over all the deals have no branches, so the compiler runs several deals at a time. The
    few that they leave unfinished are then seen to one by one.
    """
    drawn.fill(0)
    missing.fill(count)
    unfinished = len(used) * (count > 0)
    while 16 * unfinished > len(used):
        unfinished = 0
        for deal in range(len(used)):
            state, bits = _random_bits(state)
            free = unseen & ~used[deal]
            left, missing[deal] = _take_cards(bits, free ^ drawn[deal], missing[deal])
            drawn[deal] = free ^ left
            unfinished += missing[deal] > 0
    for deal in range(len(used)):
        while missing[deal]:
            state, bits = _random_bits(state)
            free = unseen & ~used[deal]
            left, missing[deal] = _take_cards(bits, free ^ drawn[deal], missing[deal])
            drawn[deal] = free ^ left
    return state


@step
def seat_two_afresh(
    state: State, masks: Ints, starts: Ints, aliases: Ints, seatings: Array, used: Ints
) -> State:
    """Give each deal two hands of its own. A pair that collides is overwritten by the next.

    Each hand takes 32 bits, scaled by its range's size: the whole part names a combo, and the
    fraction chooses between it and its alias.
    """
    deal, first_size, second_size = np.uint64(0), starts[1], starts[2] - starts[1]
    while deal < len(used):
        state, bits = _random_bits(state)
        high, low = (bits >> 32 & _LOW_HALF) * first_size, (bits & _LOW_HALF) * second_size
        first = _combo_or_alias(high >> 32, high, aliases)
        second = _combo_or_alias(first_size + (low >> 32), low, aliases)
        first_mask, second_mask = masks[first], masks[second]
        seatings[0, deal], seatings[1, deal], used[deal] = first, second, first_mask | second_mask
        deal += np.uint64(first_mask & second_mask == 0)
    return state


@step
def keeping_chance(used: int, tilts: Floats) -> float:
    """See `crowding`."""
    chance = 1.0
    for card in range(CARD_SLOTS):
        chance *= 1.0 if used >> card & 1 else tilts[card]
    return chance


@step
def _try_seating(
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
def start_walk(
    state: State,
    masks: Ints,
    starts: Ints,
    tilted_aliases: Ints,
    tilts: Floats,
    is_tilted: bool,
    seating: Array,
    tries_left: int,
) -> tuple[State, int]:
    """Draw until a seating is legal and is kept. Returns the tries left, or 0 on failure."""
    for left in range(tries_left - 1, 0, -1):
        state, used = _try_seating(state, masks, starts, tilted_aliases, seating)
        if used:
            state, fraction = random_fraction(state)
            if not is_tilted or fraction < keeping_chance(used, tilts):
                return state, left
    return state, 0


@step
def walk_on(
    state: State,
    masks: Ints,
    starts: Ints,
    aliases: Ints,
    seating: Array,
    seatings: Array,
    used: Ints,
    first: int,
    end: int,
) -> State:
    """For each deal, offer the next player a hand, to be taken if its cards are free."""
    cards = 0
    for combo in seating:
        cards |= masks[combo]
    mover = first % len(seating)
    for deal in range(np.uint64(first), np.uint64(end)):
        state, offered = draw_combo(state, mover, starts, aliases)
        held = seating[mover]
        others = cards ^ masks[held]
        # Arithmetic, since a branch here could not be predicted.
        seating[mover] = held ^ (held ^ offered) * (masks[offered] & others == 0)
        used[deal] = cards = others | masks[seating[mover]]
        for player in range(len(seating)):
            seatings[player, deal] = seating[player]
        mover = mover + 1 if mover + 1 < len(seating) else 0
    return state
