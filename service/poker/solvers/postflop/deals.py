"""Both ranges on each board, sorted by strength, so that a showdown is one sweep."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import IntRows, Ints, ShortRows
from service.poker.core.compiled import brief_kernel, count_bits, step
from service.poker.core.evaluator import Tables, evaluate, evaluator_for
from service.poker.core.variants import BOARD_SIZE, Rules
from service.poker.core.vectors import padded
from service.poker.holdem.equity.ranking import hand_in, sort_by_strength, strength_in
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


class Deals(NamedTuple):
    """A side is `2 * board + player`. The last column stands in for a hand that is missing."""

    hands: ShortRows  # [FIELDS * side + field, place]
    counts: Ints  # by side


def width_for(holes: Sequence[Ints]) -> int:
    return padded(max(map(len, holes)) + 1)


def sort_hands(holes: Sequence[Ints], boards: Ints, rules: Rules) -> Deals:
    """Return each player's `holes` on each board. On a turn, they keep their order."""
    width, sides = width_for(holes), 2 * len(boards)
    deals = Deals(np.full((FIELDS * sides, width), width - 1, np.uint16), np.zeros(sides, np.int64))
    keys, places = np.empty((3, HOLES), np.int64), np.empty((2, HOLES), np.int64)
    _fill_in(holes[0], holes[1], boards, evaluator_for(rules).tables, deals, keys, places)
    return deals


@brief_kernel
def _fill_in(
    first: Ints,
    second: Ints,
    boards: Ints,
    tables: Tables,
    deals: Deals,
    keys: IntRows,
    places: IntRows,
) -> None:
    """`keys` and `places` are scratch."""
    counts = deals.counts
    for side in range(len(counts)):
        player, board = side & 1, boards[side // 2]
        own, count = second if player else first, 0
        for hand in range(len(own)):
            mask = HOLE_MASKS[own[hand]]
            if not mask & board:
                is_river = count_bits(board) == BOARD_SIZE
                keys[player, count] = (
                    evaluate(mask | board, tables) if is_river else 0
                ) << 16 | hand
                count += 1
        sort_by_strength(keys[player, :count], places[:, :256], keys[2, :count])
        counts[side] = count
        if player:
            _line_up(first, second, side - 1, deals, keys, places[0])
            _line_up(second, first, side, deals, keys, places[0])


@step
def _line_up(own: Ints, theirs: Ints, side: int, deals: Deals, keys: IntRows, places: Ints) -> None:
    """Write one side's rows, from both sides' sorted keys."""
    hands, row, player = deals.hands, FIELDS * side, side & 1
    opponents, beats, beats_or_ties = deals.counts[side ^ 1], 0, 0
    for hole in own:
        places[hole] = hands.shape[1] - 1
    for place in range(opponents):
        places[theirs[hand_in(keys[1 - player, place])]] = place
    for place in range(deals.counts[side]):
        hand, strength = hand_in(keys[player, place]), strength_in(keys[player, place])
        while beats < opponents and strength_in(keys[1 - player, beats]) < strength:
            beats += 1
        while (
            beats_or_ties < opponents and strength_in(keys[1 - player, beats_or_ties]) <= strength
        ):
            beats_or_ties += 1
        hands[row + SOURCE, place], hands[row + TWIN, place] = hand, places[own[hand]]
        hands[row + FIRST_CARD, place] = HOLE_CARDS[own[hand], 0]
        hands[row + SECOND_CARD, place] = HOLE_CARDS[own[hand], 1]
        hands[row + BEATS, place], hands[row + BEATS_OR_TIES, place] = beats, beats_or_ties
