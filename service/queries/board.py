"""What a range holds on a board, in groups by the labels that players use."""

from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array, Floats
from service.poker.core.cards import CARD_SLOTS
from service.poker.core.errors import InputError
from service.poker.core.holding import DrawKind
from service.poker.core.tally import Options
from service.poker.core.variants import Rules
from service.poker.holdem.draw_kinds import DRAW_FLAGS, find_draws
from service.poker.holdem.holes import HOLE_CARDS, HOLE_MASKS
from service.poker.holdem.labels import Label, label_hands
from service.poker.holdem.ranges.model import Range
from service.queries.equity import BOARD_AND_DEAD, clear_of, find_equity
from service.workspace.work import MILLISECOND, Workspace

_SORTING_WORK = 3 * MILLISECOND


class Group(NamedTuple):
    hands: Range
    equity: float | None  # None without an opponent, or if the opponent blocks every hand


class Breakdown(NamedTuple):
    whole: Group
    made: dict[Label, Group]  # strongest first
    draws: dict[DrawKind, Group]


def break_down(
    workspace: Workspace, rules: Rules, hands: Range, board: int, dead: int, opponent: Range | None
) -> Breakdown:
    workspace.spend(_SORTING_WORK)
    hands = clear_of(hands, board | dead, BOARD_AND_DEAD, ("range",))
    deals = shares = np.zeros(len(hands))
    if opponent is not None:
        opponent = clear_of(opponent, board | dead, BOARD_AND_DEAD, ("opponent",))
        deals = hands.weights * _weight_clear_of_each(hands, opponent)
        shares = deals * _combo_equities(workspace, rules, [hands, opponent], board, dead)

    def group(chosen: Array) -> Group:
        dealt = deals[chosen].sum()
        equity = float(shares[chosen].sum() / dealt) if dealt else None
        return Group(Range(hands.holes[chosen], hands.weights[chosen]), equity)

    masks = HOLE_MASKS[hands.holes]
    labels = label_hands(masks, board, rules)
    draws = find_draws(masks, np.full_like(masks, board), rules.game)
    return Breakdown(
        whole=group(np.arange(len(hands))),
        made={label: group(np.flatnonzero(labels == label.value)) for label in reversed(Label)},
        draws={draw: group(np.flatnonzero(draws & flag)) for draw, flag in DRAW_FLAGS.items()},
    )


def _combo_equities(
    workspace: Workspace, rules: Rules, players: list[Range], board: int, dead: int
) -> Floats:
    """Two ranges after the flop are always counted exactly."""
    try:
        found = find_equity(workspace, rules, players, board, dead, Options(with_combos=True))
    except InputError as fault:
        raise type(fault)(fault.detail, "opponent") from None
    return np.array([equity or 0.0 for equity in found.players[0].combo_equities])


def _weight_clear_of_each(hands: Range, opponent: Range) -> Floats:
    """All of it, less what holds either card. The same hand holds both, and is added back."""
    by_card = np.bincount(
        HOLE_CARDS[opponent.holes].ravel(), opponent.weights.repeat(2), CARD_SLOTS
    )
    same = opponent.weight_of_every_hole()[hands.holes]
    clear: Floats = opponent.weights.sum() - by_card[HOLE_CARDS[hands.holes]].sum(axis=1) + same
    return clear
