"""Who a call is against: the opponents named, and typical players who made the line's bets."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Floats
from service.poker.core.cards import cards_in, mask_of
from service.poker.core.errors import InputError, Warnings
from service.poker.core.holding import Holding
from service.poker.core.range_grammar import FULL_WEIGHT
from service.poker.core.symmetry import RENAMINGS, canonical
from service.poker.core.variants import BOARD_SIZE, Street
from service.poker.holdem.holes import HOLES, RENAMED_HOLES
from service.poker.holdem.ranges.model import Range
from service.poker.money.ledger import Price
from service.poker.opponent.reads import as_seen_by
from service.poker.opponent.typical import typical_policy
from service.poker.opponent.typical_line import (
    USUAL_STACK,
    USUAL_STACK_BEHIND,
    Betting,
    PotType,
    Setting,
    TypicalRanges,
    read_line,
)
from service.queries.delta.line import CallLine
from service.queries.outlook import Opponents
from service.workspace.work import MILLISECOND, Workspace

# It stands for an opponent until their bets are read.
TYPICAL_OPPONENT = Range(np.arange(HOLES), np.full(HOLES, FULL_WEIGHT))
_MOST_OPPONENTS = 9
_WORK, _WEIGHT_STEPS = 4 * MILLISECOND, 10**6
_ASSUMED_TYPICAL = (
    "assumed_typical",
    "With no opponent named, the equity and the advice are against a typical player who made "
    "these bets, so they are estimates. Name `opponents` if you know more.",
)
_TYPICAL_CALLERS = (
    "assumed_typical",
    "More players pay than were named. The others are typical players who called these bets, so "
    "the equity is an estimate.",
)
_CALLERS_WITHOUT_CARDS = (
    "callers_without_cards",
    "More players pay than were named. The others are taken never to win, which flatters the "
    "call. Add them to `opponents`.",
)


class Opposition(NamedTuple):
    ranges: Opponents = ()  # none if nobody is known
    has_typical: bool = False
    warnings: Warnings = ()
    own_range: Floats | None = None  # before the flop: what a typical player calls with
    usual_depth: float = USUAL_STACK_BEHIND  # in pots, where no stack is given

    @property
    def are_exact_hands(self) -> bool:
        return bool(self.ranges) and all(each.named_hand for each in self.ranges)


def find_opposition(
    workspace: Workspace, line: CallLine, holding: Holding, prices: Sequence[Price]
) -> Opposition:
    """`prices` end with the street that is asked about."""
    paying, seated = 1 + prices[-1].call.callers, [*line.opponents]
    if _has_typical_callers(line):
        room = (holding.unseen.bit_count() - BOARD_SIZE) // 2
        seated += [TYPICAL_OPPONENT] * (max(1, min(paying, _MOST_OPPONENTS, room)) - len(seated))
    warnings = tuple(_warnings(len(line.opponents), len(seated), paying))
    has_typical = any(each is TYPICAL_OPPONENT for each in seated)
    if not (has_typical or (prices[-1].street is Street.PREFLOP and _has_typical_callers(line))):
        return Opposition(seated, False, warnings)
    own, bettor, caller = _typical_ranges(workspace, line, prices, has_caller=len(seated) > 1)
    ranges = [
        as_seen_by(holding, caller if seat else bettor) if each is TYPICAL_OPPONENT else each
        for seat, each in enumerate(seated)
    ]
    if holding.board or not (pot := prices[-1].call.pot_after):
        return Opposition(ranges, has_typical, warnings)
    behind = USUAL_STACK * (_big_blind(line, prices[0]) or 0) - prices[-1].call.bet
    return Opposition(ranges, has_typical, warnings, own, max(1.0, float(behind / pot)))


def check_pot_type(line: CallLine, prices: Sequence[Price]) -> Warnings:
    if line.pot_type is None:
        return ()
    has_unnamed = any(price.call.callers >= len(line.opponents) for price in prices)
    is_named = any(each is TYPICAL_OPPONENT for each in line.opponents)
    if not (line.hand and (is_named or (has_unnamed and _has_typical_callers(line)))):
        detail = "Shapes only the typical opponent, and there is none here. Leave it out."
        raise InputError(detail, "pot_type")
    if line.pot_type is PotType.LIMPED and line.raised_preflop:
        raise InputError("Nobody raises in a `limped` pot.", "raised_preflop")
    unused = "pot_type_unused", "The line's own `preflop` street says what kind of pot it is."
    return (unused,) * (prices[0].street is Street.PREFLOP)


def _has_typical_callers(line: CallLine) -> bool:
    """A caller who names exact hands has scripted the showdown."""
    return not (line.rules.game.is_omaha or Opposition(line.opponents).are_exact_hands)


def _warnings(named: int, seated: int, paying: int) -> Iterator[tuple[str, str]]:
    if seated > named:
        yield _TYPICAL_CALLERS if named else _ASSUMED_TYPICAL
    if 0 < seated < paying:
        yield _CALLERS_WITHOUT_CARDS


def _typical_ranges(
    workspace: Workspace, line: CallLine, prices: Sequence[Price], *, has_caller: bool
) -> TypicalRanges:
    """They are cached by the board's class and the money's ratios."""
    board = line.board[: prices[-1].street.board_cards]
    streets, renaming = canonical((mask_of(board[:3]), mask_of(board[3:4]), mask_of(board[4:])))
    dealt = tuple(card for street in streets for card in cards_in(street))
    big_blind, pot = _big_blind(line, prices[0]), prices[-1].call.pot_after or Fraction(1)
    bettings = [
        _betting(price, big_blind if big_blind and price.street is Street.PREFLOP else pot)
        for price in prices
    ]
    depth = float(USUAL_STACK)
    if big_blind and line.stack is not None:
        earlier = 0 if prices[0].street is Street.PREFLOP else prices[0].call.pot / 2
        depth = float((line.stack + earlier) / big_blind)
    kind, positions = line.pot_type or PotType.RAISED, (line.position, line.opponent_position)
    setting = Setting(
        line.in_position, kind, line.raised_preflop, has_caller, line.rules, *positions, depth
    )

    def read() -> bytes:
        found = read_line(bettings, dealt, setting, typical_policy())
        return bytes(np.ceil(np.array(found) * _WEIGHT_STEPS).astype("<i4").data)

    key = "typical:" + sha256(repr((bettings, dealt, setting)).encode()).hexdigest()
    weights = np.frombuffer(workspace.fetch(key, _WORK, read), "<i4").reshape(-1, HOLES)
    return TypicalRanges(*weights[:, RENAMED_HOLES[RENAMINGS.index(renaming)]].astype(float))


def _big_blind(line: CallLine, first: Price) -> Fraction | None:
    """Unless it is given, the pot before the flop is both blinds, or only the other player's."""
    if line.big_blind or first.street is not Street.PREFLOP:
        return line.big_blind
    pot, invested = first.call.pot, first.call.invested
    is_blind = invested in (2 * pot, pot / 2)
    return (
        (pot + invested * is_blind) * Fraction(2, 3)
        or invested
        or first.call.bet / 3
        or Fraction(1)
    )


def _betting(price: Price, unit: Fraction) -> Betting:
    street, call, stack_left = price
    stack = None if stack_left is None else float((stack_left + call.bet) / unit)
    pot, bet, invested = (float(each / unit) for each in (call.pot, call.bet, call.invested))
    return Betting(street, pot, bet, invested, stack)
