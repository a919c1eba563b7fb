"""Each hand's share of the pot against the other range, if nobody bets again."""

from collections.abc import Sequence
from math import comb

import numpy as np

from service.poker.core.arrays import Array, FloatRows, Floats, IntRows
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.compiled import kernel
from service.poker.core.runouts import every_runout
from service.poker.core.variants import BOARD_SIZE
from service.poker.holdem.holes import HOLES
from service.poker.solvers.postflop.blockers import unblocked
from service.poker.solvers.postflop.ranking import Ranking, cards_in, lane_in, rank_hands, tier_end
from service.poker.solvers.postflop.spot import PostflopSpot

_BOARDS_AT_ONCE, _HOLE_CARDS, _WORK_PER_HAND = 128, 4, 20


def work_of_equities(spot: PostflopSpot) -> int:
    boards = comb(
        (spot.rules.game.deck & ~spot.board).bit_count(), BOARD_SIZE - spot.board.bit_count()
    )
    return _WORK_PER_HAND * boards * sum(spot.lanes)


def equities(spot: PostflopSpot, reach: Sequence[Floats]) -> Array:
    """Return [player, hole]: the share of the pot against the other's `reach`, checked down."""
    unseen, to_come = spot.rules.game.deck & ~spot.board, BOARD_SIZE - spot.board.bit_count()
    boards = every_runout(unseen, to_come) | spot.board
    holes, weights, wins = np.zeros((2, HOLES), np.int64), np.array(reach), np.zeros((2, HOLES))
    for player, own in enumerate(spot.holes):
        holes[player, : len(own)] = own
    for start in range(0, len(boards), _BOARDS_AT_ONCE):
        ranking = rank_hands(spot.holes, boards[start : start + _BOARDS_AT_ONCE], spot.rules)
        _add_wins(ranking, holes, weights, wins)
    met = np.array([unblocked(reach[1]), unblocked(reach[0])])
    runouts = comb(unseen.bit_count() - _HOLE_CARDS, to_come)
    shares: Array = (wins / (2 * runouts * np.where(met > 0, met, np.inf))).clip(0, 1)
    return shares


@kernel
def _add_wins(ranking: Ranking, holes: IntRows, reach: FloatRows, wins: FloatRows) -> None:
    """Add the weight that each hand beats, and what it beats or ties, in double precision."""
    by_card = np.empty(CARD_SLOTS)
    for row in range(2 * len(ranking.tiers)):
        board, player = row >> 1, row & 1
        own, theirs = row * ranking.width, (row ^ 1) * ranking.width
        for card in range(CARD_SLOTS):
            by_card[card] = 0
        total, first, added = 0.0, own, theirs
        for tier in range(ranking.tiers[board]):
            end = own + tier_end(ranking, board, tier, player)
            for with_ties in (False, True):
                while with_ties and added < theirs + tier_end(ranking, board, tier, 1 - player):
                    packed = ranking.hands[added]
                    weight = reach[1 - player, holes[1 - player, lane_in(packed)]]
                    one, other = cards_in(packed)
                    by_card[one] += weight
                    by_card[other] += weight
                    total, added = total + weight, added + 1
                for place in range(first, end):
                    hole = holes[player, lane_in(ranking.hands[place])]
                    one, other = cards_in(ranking.hands[place])
                    twin = reach[1 - player, hole] * with_ties  # it was taken off for both cards
                    wins[player, hole] += total - by_card[one] - by_card[other] + twin
            first = end
