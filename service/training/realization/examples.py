"""Solve what some hands collect from a seeded spot just after a call."""

from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from service.poker.betting.sizes import StreetSizes, pot_shares
from service.poker.core.arrays import Array, Floats
from service.poker.core.cards import mask_of
from service.poker.core.contest import Contest
from service.poker.core.evaluator import evaluator_for
from service.poker.core.outlook import look_ahead
from service.poker.core.variants import Rules, Street
from service.poker.holdem.holding import HoldemHolding
from service.poker.holdem.holes import HOLE_MASKS, HOLES
from service.poker.holdem.one_range import play_one_range
from service.poker.opponent.hand_features import after_flop
from service.poker.opponent.reads import as_range
from service.poker.solvers.postflop.blockers import unblocked
from service.poker.solvers.postflop.equities import equities
from service.poker.solvers.postflop.iteration import solve
from service.poker.solvers.postflop.plan import Terms, plan_for
from service.poker.solvers.postflop.spot import PostflopSpot
from service.poker.solvers.postflop.view import by_hole
from service.poker.solvers.realization import AfterCall
from service.training.realization.spots import Dealer, Spot

_NO_BETS, _TURN_SIZE, _RIVER_SIZE, _RIVER_SIZES = (
    StreetSizes(pot_shares(*bets), pot_shares(0.6), 2)
    for bets in ((), [0.66], [0.75], [0.33, 0.75, 1.5])
)
_TARGET, _MOST_ITERATIONS = 0.007, 200
_HANDS_VALUED = 50
_LOOSE_CALLERS = 0.33  # of the spots
_LOOSE_HANDS, _LOOSE_SHARE = 200, 1 / 3  # what such a player adds, and its share of their range


class Example(NamedTuple):
    features: Floats
    room: float
    depth: float
    equity: float
    share: float  # of the pot, collected
    is_loose: bool  # any two cards, and not a hand that the typical player calls with


def solve_examples(seed: int, deal: Dealer, street: Street, *, is_exact: bool) -> list[Example]:
    """A turn is always solved exactly. A flop is solved `fast`, or else exactly on each turn."""
    dice = RandomState(seed)  # NumPy promises never to change this generator
    spot = deal(dice, street)
    rules, board, undealt, in_position, depth, own, theirs = spot
    valued: Array = own
    is_loose = bool(dice.rand() < _LOOSE_CALLERS)
    if is_loose:
        # The opponent must expect these hands: as a surprise they would win too much.
        clear = np.flatnonzero(after_flop(board, rules).is_clear)
        valued = np.isin(np.arange(HOLES), dice.choice(clear, _LOOSE_HANDS, replace=False)) * 1.0
        own = (1 - _LOOSE_SHARE) * own / own.sum() + _LOOSE_SHARE * valued / _LOOSE_HANDS
    hands = dice.choice(HOLES, _HANDS_VALUED, p=valued / valued.sum())

    seat, weights = int(in_position), [theirs, own] if in_position else [own, theirs]
    if street is Street.TURN:
        terms, boards = Terms(street, depth, (_NO_BETS, _RIVER_SIZES)), [mask_of(board)]
    elif is_exact:
        terms = Terms(Street.TURN, depth, (_TURN_SIZE, _RIVER_SIZE))
        boards = [mask_of((*board, card)) for card in undealt]
    else:
        terms, boards = Terms(street, depth, (_NO_BETS, _TURN_SIZE, _RIVER_SIZE)), [mask_of(board)]
    gains, deals = np.sum([_gains(rules, each, weights, terms, seat) for each in boards], axis=0)

    examples = []
    for hole in hands.tolist():
        if deals[hole]:
            hand = _after_call(int(HOLE_MASKS[hole]), spot)
            share = hand.equity + gains[hole] / deals[hole]
            examples.append(
                Example(hand.features(), hand.room, depth, hand.equity, share, is_loose)
            )
    return examples


def _gains(rules: Rules, board: int, weights: list[Floats], terms: Terms, seat: int) -> Array:
    """Return each hole's value less its equity, times the weight that it meets; and that weight."""
    weights = [each * (HOLE_MASKS & board == 0) for each in weights]
    if not all(each.any() for each in weights) or not weights[0] @ unblocked(weights[1]):
        return np.zeros((2, HOLES))
    spot = PostflopSpot(rules, board, weights, plan_for(terms), is_fast=terms.street is Street.FLOP)
    evs = by_hole(spot, seat, solve(spot, _TARGET, _MOST_ITERATIONS).players[seat].evs[0])
    deals = weights[seat] * unblocked(weights[1 - seat])
    return np.array((deals * (evs - equities(spot, weights)[seat]), deals))


def _after_call(hand: int, spot: Spot) -> AfterCall:
    rules, cards = spot.rules, mask_of(spot.board)
    opponent = as_range(spot.bettor, hand | cards)
    given = opponent.holes, opponent.lowest_weights, evaluator_for(rules).tables
    contest = Contest(0, [lambda some: play_one_range(hand, cards, some, *given)])
    outlook = look_ahead(contest, cards, rules.game.deck & ~(hand | cards))
    holding, runouts = HoldemHolding(rules, hand, cards), outlook.runout_tables()
    return AfterCall.of(holding, opponent, outlook, runouts, spot.in_position, spot.depth)
