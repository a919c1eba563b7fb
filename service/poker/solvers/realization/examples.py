"""Deal a seeded spot just after a call, and solve what some hands collect from there."""

from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from service.poker.core.arrays import Array, Floats
from service.poker.core.cards import cards_in, mask_of, suit_of
from service.poker.core.contest import Contest
from service.poker.core.evaluator import evaluator_for
from service.poker.core.outlook import look_ahead
from service.poker.core.variants import HOLDEM, SHORT_DECK, Rules, Street
from service.poker.holdem.holding import HoldemHolding
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_MASKS, HOLE_RANKS, HOLES
from service.poker.holdem.labels import Label
from service.poker.holdem.one_range import play_one_range
from service.poker.holdem.ranges.reader import read_range
from service.poker.opponent.hand_features import Board, after_flop
from service.poker.opponent.reads import as_range
from service.poker.opponent.typical import typical_policy
from service.poker.opponent.typical_line import Betting, PotType, Setting, read_line
from service.poker.solvers.postflop.best_response import unblocked
from service.poker.solvers.postflop.equities import equities
from service.poker.solvers.postflop.game import PostflopSpot
from service.poker.solvers.postflop.iteration import solve
from service.poker.solvers.postflop.plan import Terms, plan_for
from service.poker.solvers.postflop.solution import Solution
from service.poker.solvers.postflop.tree import Sizes
from service.poker.solvers.postflop.view import view_after
from service.poker.solvers.realization.model import Prospects

_NO_BETS, _ONE_SIZE = Sizes((), (), 0), Sizes((0.66,), (0.6,), 2)
_RIVER_SIZES = Sizes((0.33, 0.75, 1.5), (0.6,), 2)
_TARGET, _MOST_ITERATIONS = 0.007, 200
_DEPTHS = 0.15, 5, 20  # in pots behind: the least, the commonest and the most
_LIMPED_DEPTHS = 5, 25
_HANDS_VALUED = 50
_LOOSE_CALLERS = 0.25  # of the spots
_LOOSE_HANDS, _LOOSE_SHARE = 200, 1 / 3  # what such a player adds, and its share of their range
_LEAST_WEIGHT = 0.03  # thin ranges solve faster


class Example(NamedTuple):
    features: Floats
    room: float
    equity: float
    share: float  # of the pot, collected
    is_loose: bool  # any two cards, and not a hand that the typical player calls with


def solve_examples(seed: int, street: Street, turns: int) -> list[Example]:
    """A turn is solved on every river. A flop is solved on so many of its turns."""
    dice = RandomState(seed)  # NumPy promises never to change this generator
    rules = SHORT_DECK if dice.rand() < 0.15 else HOLDEM
    deck = dice.permutation(cards_in(rules.game.deck)).tolist()
    board, in_position = tuple(deck[: street.board_cards]), bool(dice.randint(2))
    depth = float(np.exp(dice.triangular(*np.log(_DEPTHS))))
    pot_type = list(PotType)[dice.choice(len(PotType), p=(0.2, 0.5, 0.25, 0.05))]
    if pot_type is PotType.LIMPED:  # most deep pots are, so both ranges are wide there
        depth = dice.uniform(*_LIMPED_DEPTHS)
    setting = Setting(in_position, pot_type, dice.rand() < 0.3, False, rules)
    own, theirs = _deal_ranges(dice, board, setting, depth)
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
        terms, boards = Terms(street, depth, _NO_BETS, _RIVER_SIZES), [mask_of(board)]
    else:
        terms = Terms(Street.TURN, depth, _ONE_SIZE, _ONE_SIZE)
        boards = [mask_of((*board, card)) for card in _pick_turns(dice, deck[len(board) :], turns)]
    gains, deals = np.sum([_gains(rules, each, weights, terms, seat) for each in boards], axis=0)

    examples = []
    for hole in hands.tolist():
        if deals[hole]:
            hand = _prospects(int(HOLE_MASKS[hole]), board, theirs, rules, in_position, depth)
            share = hand.equity + gains[hole] / deals[hole]  # most of the turn's luck drops out
            examples.append(Example(hand.features(), hand.room, hand.equity, share, is_loose))
    return examples


def _pick_turns(dice: RandomState, shuffled: list[int], turns: int) -> list[int]:
    """Spread them over the suits, since a draw's value hangs on whether its suit comes."""
    cards, turns = sorted(shuffled, key=suit_of), min(turns, len(shuffled))
    places = (np.arange(turns) + dice.rand()) * len(cards) / turns
    return [cards[int(place)] for place in places]


def _deal_ranges(
    dice: RandomState, board: Board, setting: Setting, depth: float
) -> tuple[Floats, Floats]:
    """Return the caller's and the bettor's. Some bettors have a range such as people type."""
    bet = dice.choice(
        [0.25, 0.33, 0.5, 0.66, 0.75, 1, 1.5, 3], p=(0.1, 0.15, 0.2, 0.2, 0.1, 0.15, 0.07, 0.03)
    )
    street = Street.FLOP if len(board) == Street.FLOP.board_cards else Street.TURN
    line = [Betting(street, 1, bet, bet / 3 * (dice.rand() < 0.12), bet + depth * (1 + 2 * bet))]
    own, theirs, _ = read_line(line, board, setting, typical_policy())
    features, kind = after_flop(board, setting.rules), dice.rand()
    if kind < 0.4:
        top = read_range(f"{dice.choice([6, 10, 15, 25, 40, 100])}%", setting.rules.game)
        theirs = features.is_clear * (top.weight_of_every_hole() > 0)
    least = dice.choice([Label.LOW_PAIR, Label.TOP_PAIR]) if kind < 0.28 else len(Label)
    if (made := theirs * (features.labels >= least)).any():
        bluffs = dice.rand(CLASS_OF_HOLE[-1] + 1)[CLASS_OF_HOLE] < dice.choice([0, 0, 0.15, 0.3])
        theirs = np.maximum(made, theirs * bluffs)
    if kind < 0.12:
        named = dice.choice(HOLE_RANKS[theirs > 0], dice.randint(1, 8))
        theirs = np.isin(HOLE_RANKS, named) * features.is_clear
    if kind < 0.4:  # or the caller would be too tight for a loose bettor, and bluff too well
        own = read_line(line, board, setting, typical_policy(), theirs * 1.0).player
    return own * (own > _LEAST_WEIGHT), theirs * (theirs > _LEAST_WEIGHT)


def _gains(rules: Rules, board: int, weights: list[Floats], terms: Terms, seat: int) -> Array:
    """Return each hole's value less its equity, times the weight that it meets; and that weight."""
    weights = [each * (HOLE_MASKS & board == 0) for each in weights]
    if not all(each.any() for each in weights) or not weights[0] @ unblocked(weights[1]):
        return np.zeros((2, HOLES))
    spot = PostflopSpot(rules, board, weights, plan_for(terms))
    side = view_after(Solution(spot, solve(spot, _TARGET, _MOST_ITERATIONS)), ()).sides[seat]
    return np.array((side.deals * (side.evs - equities(spot, weights)[seat]), side.deals))


def _prospects(
    hand: int, board: Board, theirs: Floats, rules: Rules, in_position: bool, depth: float
) -> Prospects:
    cards, tables = mask_of(board), evaluator_for(rules).tables
    opponent = as_range(theirs, hand | cards)
    given = opponent.holes, opponent.lowest_weights, tables
    contest = Contest(0, [lambda some: play_one_range(hand, cards, some, *given)])
    outlook = look_ahead(contest, cards, rules.game.deck & ~(hand | cards))
    holding, runouts = HoldemHolding(rules, hand, cards), outlook.runout_tables()
    return Prospects.of(holding, [opponent], outlook, runouts, in_position, depth)
