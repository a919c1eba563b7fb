"""Put a range in the place of each typical opponent, from the bets of a line."""

from collections.abc import Sequence
from fractions import Fraction
from hashlib import sha256

import numpy as np

from service.poker.core.arrays import Floats
from service.poker.core.cards import cards_in, mask_of
from service.poker.core.range_grammar import FULL_WEIGHT
from service.poker.core.symmetry import RENAMINGS, canonical
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLES, RENAMED_HOLES
from service.poker.holdem.ranges.model import Range
from service.poker.money.ledger import Price
from service.poker.opponent.reads import as_range
from service.poker.opponent.typical import typical_policy
from service.poker.opponent.typical_line import Betting, depth_of_push, read_line
from service.poker.solvers.push_fold.equilibrium import DEEPEST_PUSH, read_first_seat
from service.poker.solvers.push_fold.short_table import ShortTable
from service.queries.outlook import Opponents
from service.workspace.work import MILLISECOND, Workspace

# It stands for an opponent until their bets are read.
TYPICAL_OPPONENT = Range(np.arange(HOLES), np.full(HOLES, FULL_WEIGHT))
_WORK, _WEIGHT_STEPS = 5 * MILLISECOND, 10**6


def with_typical_ranges(
    workspace: Workspace,
    opponents: Opponents,
    prices: Sequence[Price],
    board: Sequence[int],
    known: int,
) -> Opponents:
    """The first opponent makes the bets, and the others call. `prices` end at the street asked."""
    if not any(each is TYPICAL_OPPONENT for each in opponents):
        return opponents
    board = board[: prices[-1].street.board_cards]
    streets, renaming = canonical((mask_of(board[:3]), mask_of(board[3:4]), mask_of(board[4:])))
    dealt = tuple(card for street in streets for card in cards_in(street))
    unit = prices[-1].call.pot_after or Fraction(1)
    story = [_betting(price, unit) for price in prices], dealt, len(opponents) > 1

    def read() -> list[list[int]]:
        found = _short_push(story[0][-1]) or read_line(*story, typical_policy())
        return [np.ceil(weights * _WEIGHT_STEPS).astype(int).tolist() for weights in found]

    key = "typical:" + sha256(repr(story).encode()).hexdigest()
    found = np.array(workspace.fetch(key, _WORK, read), float)
    bettor, caller = found[:, RENAMED_HOLES[RENAMINGS.index(renaming)]]
    return [
        as_range(caller if seat else bettor, known) if each is TYPICAL_OPPONENT else each
        for seat, each in enumerate(opponents)
    ]


def _short_push(betting: Betting) -> list[Floats] | None:
    depth = depth_of_push(betting)
    if depth is None or not 1 < depth <= DEEPEST_PUSH:
        return None
    strategy = read_first_seat(ShortTable((depth,) * 4, 0.5, 1))
    return [strategy[0][CLASS_OF_HOLE], strategy[1][CLASS_OF_HOLE]]


def _betting(price: Price, unit: Fraction) -> Betting:
    street, call, stack_left = price
    stack = None if stack_left is None else float((stack_left + call.bet) / unit)
    pot, bet, invested = (float(each / unit) for each in (call.pot, call.bet, call.invested))
    return Betting(street, pot, bet, invested, stack)
