"""Both ranges on each board, sorted by strength, so that a showdown is one sweep."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Ints, ShortRows
from service.poker.core.evaluator import evaluator_for
from service.poker.core.variants import BOARD_SIZE, Rules
from service.poker.core.vectors import padded
from service.poker.holdem.holes import HOLE_CARDS, HOLE_MASKS, HOLES

# The rows for one player on one board, with a column for each hand from the weakest up.
FIELDS = 6
(
    SOURCE,  # the hand's place in its range
    FIRST_CARD,
    SECOND_CARD,
    BEATS,  # how many of the opponent's hands are weaker
    BEATS_OR_TIES,
    TWIN,  # the place of the same two cards among the opponent's hands
) = range(FIELDS)
_BLOCKED = 0xFFFF  # as a strength, so that it sorts last


class Deals(NamedTuple):
    """A side is `2 * board + player`. The last column stands in for a hand that is missing."""

    hands: ShortRows  # [FIELDS * side + field, place]
    counts: Ints  # by side


def width_for(holes: Sequence[Ints]) -> int:
    return padded(max(map(len, holes)) + 1)


def sort_hands(holes: Sequence[Ints], boards: Ints, rules: Rules) -> Deals:
    """Return each player's `holes` on each board. On a turn, they keep their order."""
    width, every_board = width_for(holes), np.arange(len(boards))[:, None]
    hands = np.full((len(boards), 2, FIELDS, width), width - 1, np.uint16)
    counts = np.zeros((len(boards), 2), np.int64)
    keys, places = [], np.full((2, len(boards), HOLES), width - 1)
    for player, own in enumerate(holes):
        strengths = _strengths(HOLE_MASKS[own], boards, rules)
        order = strengths.argsort(axis=1, kind="stable")
        rising = np.take_along_axis(strengths, order, 1)
        is_live, columns = rising != _BLOCKED, slice(len(own))
        counts[:, player] = is_live.sum(axis=1)
        hands[:, player, SOURCE, columns] = np.where(is_live, order, width - 1)
        hands[:, player, FIRST_CARD, columns] = HOLE_CARDS[own, 0][order]
        hands[:, player, SECOND_CARD, columns] = HOLE_CARDS[own, 1][order]
        places[player, every_board, own[order]] = np.arange(len(own))
        keys.append((rising + (every_board << 16), own[order]))
    for player, (rising, own) in enumerate(keys):
        theirs, columns = keys[1 - player][0], slice(rising.shape[1])
        before = every_board * theirs.shape[1]
        hands[:, player, BEATS, columns] = theirs.ravel().searchsorted(rising) - before
        hands[:, player, BEATS_OR_TIES, columns] = theirs.ravel().searchsorted(rising + 1) - before
        hands[:, player, TWIN, columns] = places[1 - player, every_board, own]
    return Deals(hands.reshape(-1, width), counts.ravel())


def _strengths(masks: Ints, boards: Ints, rules: Rules) -> ShortRows:
    is_live = masks & boards[:, None] == 0
    strengths = np.where(is_live, 0, _BLOCKED).astype(np.uint16)
    if len(boards) and int(boards[0]).bit_count() == BOARD_SIZE:
        strengths[is_live] = evaluator_for(rules).strengths((masks | boards[:, None])[is_live])
    return strengths
