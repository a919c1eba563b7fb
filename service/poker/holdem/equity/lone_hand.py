"""Exact equity of one hand against one range after the flop, when only the totals are wanted."""

from math import comb

from service.poker.core.evaluator import evaluator_for
from service.poker.core.outlook import Standing, count_boards
from service.poker.core.runouts import every_runout
from service.poker.core.tally import POT, Plan, Result, Tally, no_legal_deal
from service.poker.holdem import one_range
from service.poker.holdem.equity.spot import HoldemSpot
from service.poker.holdem.holes import HOLE_MASKS


def is_lone_hand(spot: HoldemSpot) -> bool:
    """Tell whether a canonical spot, whose narrowest range comes first, has this shape."""
    return (
        bool(spot.board)
        and len(spot.players) == 2
        and 1 == len(spot.players[0]) < len(spot.players[1])
    )


def plan_lone_hand(spot: HoldemSpot) -> Plan:
    work = count_boards(spot.board, spot.unseen) * one_range.WORK_PER_BOARD
    return Plan(work, lambda: _count(spot))


def _count(spot: HoldemSpot) -> Tally:
    hand = int(HOLE_MASKS[spot.players[0].holes[0]])
    held, unseen = spot.players[1].without(hand), spot.unseen & ~hand
    if not len(held):
        raise no_legal_deal()
    boards = every_runout(unseen, spot.cards_to_come) | spot.board
    tables = evaluator_for(spot.rules).tables
    dealt, wins, shares = Standing.over(
        one_range.play_one_range(hand, spot.board, boards, held.holes, held.lowest_weights, tables)
    )
    ties = max(0.0, shares / (POT // 2) - 2 * wins)
    losses = max(0.0, dealt - wins - ties)
    players = [
        Result(dealt, won, ties, won * POT + ties * (POT // 2), 0.0, 0.0, [], [])
        for won in (wins, losses)
    ]
    deals = len(held) * comb(unseen.bit_count() - 2, spot.cards_to_come)
    return Tally(deals, players, is_sampled=False)
