"""Random seatings, for the sampler's kernels."""

from typing import Any, NamedTuple

import numpy as np

from service.poker.core.arrays import Floats, Ints, ShortRows, Shorts
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.compiled import kernel, step
from service.poker.core.shuffling import LOW_HALF, State, random_bits, random_fraction
from service.poker.holdem.equity.spot import Combos

MOST_TRIES = 500_000_000  # at seatings: a stop in case the plan was badly out
_ALIAS_BITS = 16
_ALWAYS_KEPT = 1 << (32 + _ALIAS_BITS)


class Dealer(NamedTuple):
    """How seatings are drawn. See `sampling` for walks, and `crowding` for dampers."""

    aliases: Ints
    damped_aliases: Ints
    dampers: Floats
    is_damped: bool
    walk: int  # deals from one fresh seating; 0 if two players get one for every deal


@kernel
def alias_table(weights: Floats, starts: Ints) -> Ints:
    """Walker's aliases: for each combo, `chance in 2^32 of keeping it << 16 | the other combo`."""
    table, shares = np.empty(len(weights), np.int64), np.empty(len(weights))
    for player in range(len(starts) - 1):
        start, end = starts[player], starts[player + 1]
        mean = weights[start:end].sum() / (end - start)
        for combo in range(start, end):
            shares[combo], table[combo] = weights[combo] / mean, _ALWAYS_KEPT | combo
        donor = start
        for combo in range(start, end):
            short = combo if shares[combo] < 1 else -1
            while short >= 0:
                while donor < end and shares[donor] <= 1:
                    donor += 1
                if donor == end:  # only rounding error is left
                    break
                table[short] = (np.int64(shares[short] * 2**32) << _ALIAS_BITS) | donor
                shares[donor] -= 1 - shares[short]
                short = donor if shares[donor] < 1 and donor < combo else -1
    return table


@step
def _combo_or_alias(place: int, bits: int, aliases: Ints) -> Any:
    combo = np.uint16(place)
    is_kept = (bits & LOW_HALF) < (aliases[combo] >> _ALIAS_BITS)
    return combo if is_kept else np.uint16(aliases[combo])


@step
def _draw_combo(state: State, player: int, starts: Ints, aliases: Ints) -> tuple[State, Any]:
    """One of a player's combos, in proportion to its weight."""
    state, bits = random_bits(state)
    scaled = ((bits >> 32) & LOW_HALF) * (starts[player + 1] - starts[player])
    return state, _combo_or_alias(starts[player] + (scaled >> 32), bits, aliases)


@step
def seat_two_afresh(
    state: State, combos: Combos, aliases: Ints, seatings: ShortRows, used: Ints
) -> State:
    """Give each deal two hands of its own. Two that collide are overwritten by the next two.

    Each hand takes 32 bits, scaled by its range's size: the whole part names a combo, and the
    fraction chooses between it and its alias.
    """
    masks, starts = combos.masks, combos.starts
    deal, first_size, second_size = np.uint64(0), starts[1], starts[2] - starts[1]
    while deal < len(used):
        state, bits = random_bits(state)
        high, low = ((bits >> 32) & LOW_HALF) * first_size, (bits & LOW_HALF) * second_size
        first = _combo_or_alias(high >> 32, high, aliases)
        second = _combo_or_alias(first_size + (low >> 32), low, aliases)
        first_mask, second_mask = masks[first], masks[second]
        seatings[0, deal], seatings[1, deal], used[deal] = first, second, first_mask | second_mask
        deal += np.uint64(first_mask & second_mask == 0)
    return state


@step
def keeping_chance(used: int, dampers: Floats) -> float:
    """See `crowding`."""
    chance = 1.0
    for card in range(CARD_SLOTS):
        chance *= 1.0 if (used >> card) & 1 else dampers[card]
    return chance


@step
def _try_seating(state: State, combos: Combos, aliases: Ints, seating: Shorts) -> tuple[State, int]:
    """Draw every hand blind. Returns the cards used, or 0 if any two collide."""
    used = 0
    for player in range(len(seating)):
        state, combo = _draw_combo(state, player, combos.starts, aliases)
        if used & combos.masks[combo]:
            return state, 0
        seating[player] = combo
        used |= combos.masks[combo]
    return state, used


@step
def start_walk(
    state: State, combos: Combos, dealer: Dealer, seating: Shorts, tries_left: int
) -> tuple[State, int]:
    """Draw until a seating is legal and is kept. Returns the tries left, or 0 on failure."""
    for left in range(tries_left - 1, 0, -1):
        state, used = _try_seating(state, combos, dealer.damped_aliases, seating)
        if used:
            state, fraction = random_fraction(state)
            if not dealer.is_damped or fraction < keeping_chance(used, dealer.dampers):
                return state, left
    return state, 0


@kernel
def fresh_seatings(combos: Combos, dealer: Dealer, count: int, seed: int) -> ShortRows:
    """Shape (count, players). Fewer if the tries run out."""
    seatings = np.empty((count, len(combos.starts) - 1), np.uint16)
    state, tries_left = np.uint64(random_bits(np.uint64(seed))[1]), MOST_TRIES
    for index in range(count):
        state, tries_left = start_walk(state, combos, dealer, seatings[index], tries_left)
        if not tries_left:
            return seatings[:index]
    return seatings


@step
def walk_on(
    state: State,
    combos: Combos,
    aliases: Ints,
    seating: Shorts,
    seatings: ShortRows,
    used: Ints,
    first: int,
    end: int,
) -> State:
    """For each deal, offer the next player a hand, to be taken if its cards are free."""
    masks, cards = combos.masks, 0
    for combo in seating:
        cards |= masks[combo]
    mover = first % len(seating)
    for deal in range(np.uint64(first), np.uint64(end)):
        state, offered = _draw_combo(state, mover, combos.starts, aliases)
        held = seating[mover]
        others = cards ^ masks[held]
        # Arithmetic, since a branch here could not be predicted.
        seating[mover] = held ^ ((held ^ offered) * (masks[offered] & others == 0))
        used[deal] = cards = others | masks[seating[mover]]
        for player in range(len(seating)):
            seatings[player, deal] = seating[player]
        mover = mover + 1 if mover + 1 < len(seating) else 0
    return state
