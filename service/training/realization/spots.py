"""Deal a seeded spot just after a call: the board, the stacks and both ranges."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from service.poker.core.arrays import Floats
from service.poker.core.cards import cards_in
from service.poker.core.variants import HOLDEM, SHORT_DECK, Rules, Street
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_RANKS
from service.poker.holdem.labels import Label
from service.poker.holdem.ranges.reader import read_range
from service.poker.opponent.hand_features import Board, after_flop
from service.poker.opponent.typical import typical_policy
from service.poker.opponent.typical_line import Betting, PotType, Setting, read_line
from service.training.player.self_play import SelfPlay, any_stack
from service.training.player.solved import thinned

_DEPTHS = 0.15, 5, 20  # in pots behind: the least, the commonest and the most
# Limped pots are left to the played spots. Here they would be any two cards, aces and all, and so
# strong a range would let a weak hand bluff far more than it can at a table.
_POT_TYPES = {PotType.RAISED: 0.7, PotType.THREE_BET: 0.25, PotType.FOUR_BET: 0.05}
_BETS = 0.2, 0.6, 10  # in pots: the least, the commonest and the most


class Spot(NamedTuple):
    rules: Rules
    board: Board
    undealt: list[int]  # shuffled
    in_position: bool
    depth: float  # the stack behind, in pots
    caller: Floats
    bettor: Floats


Dealer = Callable[[RandomState, Street], Spot]


def deal_played_spot(dice: RandomState, street: Street) -> Spot:
    """A pot as it comes up at a table. Many are between the blinds, where both ranges are wide."""
    board, undealt = _deal_board(dice, HOLDEM, street)
    stack = any_stack(dice)
    while True:
        hand = SelfPlay(typical_policy(), board, stack)
        while not (hand.state.is_over and hand.state.street is street) and hand.deal():
            hand.play(hand.choose(dice))
        state = hand.state
        if state.street is street and state.raises and len(state.live) == 2 and all(state.stacks):
            [caller], weights = set(state.live) - {state.raiser}, hand.reads.weights
            setting = caller == state.live[-1], state.stacks[caller] / state.pot
            return Spot(
                HOLDEM,
                board,
                undealt,
                *setting,
                thinned(weights[caller]),
                thinned(weights[state.raiser]),
            )


def deal_asked_spot(dice: RandomState, street: Street) -> Spot:
    """A pot as people ask about it: any depth and any bet, named ranges, and short deck."""
    rules = SHORT_DECK if dice.rand() < 0.15 else HOLDEM
    board, undealt = _deal_board(dice, rules, street)
    in_position, depth = bool(dice.randint(2)), float(np.exp(dice.triangular(*np.log(_DEPTHS))))
    pot_type = list(_POT_TYPES)[dice.choice(len(_POT_TYPES), p=list(_POT_TYPES.values()))]
    setting = Setting(in_position, pot_type, dice.rand() < 0.3, False, rules)
    caller, bettor = _deal_ranges(dice, street, board, setting, depth)
    return Spot(rules, board, undealt, in_position, depth, thinned(caller), thinned(bettor))


def _deal_board(dice: RandomState, rules: Rules, street: Street) -> tuple[Board, list[int]]:
    deck = dice.permutation(cards_in(rules.game.deck)).tolist()
    return tuple(deck[: street.board_cards]), deck[street.board_cards :]


def _deal_ranges(
    dice: RandomState, street: Street, board: Board, setting: Setting, depth: float
) -> tuple[Floats, Floats]:
    """Return the caller's and the bettor's. Some bettors have a range such as people type."""
    bet = float(np.exp(dice.triangular(*np.log(_BETS))))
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
    return own, theirs
