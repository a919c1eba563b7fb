"""What a decision cost, and its grade.

Picking out the largest costs also picks out the read's largest errors. So a choice is costed
against opponents who make it look better than the read does.
"""

from collections.abc import Mapping

import numpy as np

from service.histories.hand import Kind
from service.histories.settlement import Played
from service.poker.betting.situation import Move
from service.poker.core.arrays import Array, Ints
from service.poker.core.holding import Holding
from service.poker.core.spots import Hands
from service.poker.core.variants import Street
from service.poker.holdem.class_matchups import MEETS, TIES, WINS, class_matchups
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_MASKS, HOLE_OF_MASK, holes_within
from service.poker.holdem.ranges.model import Range
from service.poker.opponent.reads import as_range
from service.queries.values.options import (
    CloseBecause,
    Grade,
    Graded,
    Option,
    Priced,
    least_mistake,
)
from service.review.decisions.values import Valuer
from service.review.records.decision import Decision, RangeBasis

_BEATEN_HANDS_KEPT = 0.4  # of their weight, for a fold: the opponent bluffs less
# For a call, random hands are added at this share of the range, and those that are beaten stay.
# Scaling up the read's own bluffs would do nothing where it has found none.
_RANDOM_HANDS_ADDED = 0.25
_PRIZES_MARGIN = 0.15  # of equity: about the most that a bubble adds to the price


def price_decision(decision: Decision, solved: Priced | None) -> Priced | None:
    """A call is worth its `ev_realized`, and a raise what the solver adds to a call."""
    move, call = decision.action, decision.ev_realized
    if call is None or (move is Move.RAISE and not solved):
        return None
    if not (solved and len(solved.options) > 1 and solved.options[1].move is Move.CALL):
        options = [Option(Move.FOLD, 0, 0.0), Option(Move.CALL, decision.to_call, call)]
        return None if move is Move.RAISE else Priced(options, move is Move.CALL)
    fold, called, *raises = solved.options
    raises = [each._replace(ev=call + each.ev - called.ev) for each in raises]
    return Priced([fold, called._replace(amount=decision.to_call, ev=call), *raises], solved.taken)


def grade(
    played: Played,
    valuer: Valuer,
    decision: Decision,
    priced: Priced | None,
    ranges: Mapping[int, Hands],
) -> Graded:
    """`ranges` are those of the seats that have matched the bet."""
    move, mistake = decision.action, least_mistake(decision.pot, played.big_blind)
    is_read, is_drop_all_in = (
        decision.basis is not RangeBasis.RANDOM,
        played.hand.dropped and decision.street is Street.PREFLOP,
    )
    if priced is None or is_drop_all_in or (move is Move.FOLD and not is_read):
        return Graded()  # real bets come from better than random hands, so a fold may be right
    if not (cost := (as_read := priced.cost)):
        return Graded(0.0, Grade.GOOD if is_read else None)
    fold, call, *raises = priced.options
    if is_read and (move is Move.FOLD or priced.options[priced.taken].ev < 0):
        ranges = {seat: _doubted(hands, valuer.holding, move) for seat, hands in ranges.items()}
        change = valuer.ev_against(list(ranges.values())) - call.ev
        doubted = [fold, *(each._replace(ev=each.ev + change) for each in (call, *raises))]
        cost = min(as_read, priced._replace(options=doubted).cost)
    if as_read < mistake:
        is_as_advised = move is not Move.FOLD if call.ev >= 0 else move is not Move.CALL
        small = priced.graded(decision.pot, played.big_blind)._replace(cost=cost)
        if is_read and raises and is_as_advised:  # only the solver's choice of raises is at stake
            return small
        return Graded(cost, Grade.CLOSE, CloseBecause.SMALL) if is_read else Graded(cost)
    doubt = CloseBecause.THE_READ if cost < mistake else None
    if reason := _reason_to_soften(played, valuer, decision, ranges) or doubt:
        return Graded(cost, Grade.CLOSE, reason) if is_read else Graded(cost)
    return Graded(cost, Grade.MISTAKE)


def _doubted(hands: Hands, holding: Holding, move: Move) -> Hands:
    if not isinstance(hands, Range):
        return hands
    weights, possible = hands.weight_of_every_hole().astype(float), holes_within(holding.unseen)
    beaten = possible[_is_beaten(possible, holding)]
    if move is Move.FOLD:
        weights[beaten] *= _BEATEN_HANDS_KEPT
    else:
        weights[beaten] += _RANDOM_HANDS_ADDED * weights.sum() / len(possible)
    return as_range(weights, holding.hand | holding.board)


def _is_beaten(holes: Ints, holding: Holding) -> Array:
    """Return which of the holes are behind the player's, as the cards lie."""
    if holding.board:
        masks = HOLE_MASKS[holes]
        return holding.strengths(masks, np.full_like(masks, holding.board)) < holding.strength
    own = class_matchups()[CLASS_OF_HOLE[HOLE_OF_MASK[holding.hand]]]
    is_ahead: Array = (2 * own[WINS] + own[TIES] > own[MEETS])[CLASS_OF_HOLE[holes]]
    return is_ahead


def _reason_to_soften(
    played: Played, valuer: Valuer, decision: Decision, ranges: Mapping[int, Hands]
) -> CloseBecause | None:
    """Return what the value leaves out, if that could make up for the cost."""
    called = valuer.spot.called
    if decision.action is Move.FOLD:
        is_all_in = decision.all_in or not all(called.stacks[seat] for seat in ranges)
        is_near = decision.equity - decision.required_equity <= _PRIZES_MARGIN
        is_for_prizes = played.hand.kind is Kind.TOURNAMENT and is_all_in and is_near
        return CloseBecause.PRIZES if is_for_prizes else None
    # An opponent who is all-in for less cannot win the side pot.
    stake = called.staked[called.seat]
    for_all = [hands for seat, hands in ranges.items() if called.staked[seat] >= stake]
    mistake = least_mistake(decision.pot, played.big_blind)
    if (
        decision.action is Move.CALL
        and 0 < len(for_all) < len(ranges)
        and -valuer.ev_against(for_all) < mistake
    ):
        return CloseBecause.SIDE_POT
    return None
