"""Delta odds: from a line of calls to its ledger and its payoff."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from service.poker.core.cards import FULL_DECK, mask_of
from service.poker.core.errors import InputError, NeedsOpponentError, NotADrawError, Warnings
from service.poker.core.hitting import usual_unseen
from service.poker.core.holding import Holding
from service.poker.core.tally import Options
from service.poker.core.variants import HOLDEM, Game, Rules, Street
from service.poker.holdem.holding import HoldemHolding
from service.poker.money.advice import USUAL_LATER_BET, Judgement, judge
from service.poker.money.ledger import (
    LedgerEntry,
    Price,
    Prospect,
    StreetBet,
    line_ev_by_outs,
    line_ev_by_shares,
    price_streets,
)
from service.poker.money.payoff import Basis, CallCurve, Payoff, find_payoff
from service.poker.money.rake import NO_RAKE, Rake
from service.queries.outlook import Opponents, read_holding, warnings_of
from service.queries.prospects import (
    ASSUMED_RANDOM,
    ASSUMED_TYPICAL,
    Reading,
    count_outs,
    read_against,
    read_against_anyone,
    read_against_typical,
)
from service.queries.typical_opponent import TYPICAL_OPPONENT, with_typical_ranges
from service.workspace.work import Workspace

_WORK_PER_POINT = 50_000
_MOST_TYPICAL = 9
_USUAL_OPTIONS, _NO_CURVE = Options(), CallCurve()
_TYPICAL_CALLERS = (
    "assumed_typical",
    "More players pay than were named. The others are typical players who called these bets, so "
    "the equity is an estimate.",
)
_TOO_THIN = (
    "too_few_trials",
    "The sample is too small to choose how each later card is played, so there is no advice. "
    "Raise `trials`.",
)


class LineStreet(NamedTuple):
    """With neither `outs` nor `probability`, its chance comes from the cards."""

    street: Street
    bet: Fraction
    invested: Fraction = Fraction(0)
    callers: int | None = None  # None: every named opponent but the bettor
    pot: Fraction | None = None  # None: what the last street left
    outs: Fraction | None = None
    probability: Fraction | None = None

    @property
    def is_from_cards(self) -> bool:
        return self.outs is None and self.probability is None


@dataclass(frozen=True)
class Line:
    pot: Fraction
    streets: Sequence[LineStreet]
    stack: Fraction | None = None
    rake: Rake = NO_RAKE
    odds_decimals: int | None = None
    rules: Rules = HOLDEM
    hand: int = 0
    board: Sequence[int] = ()  # in the order dealt
    dead: int = 0
    opponents: Opponents = ()
    options: Options = _USUAL_OPTIONS
    later_bet: Fraction = USUAL_LATER_BET
    count_pair_outs: bool = False
    payoff_basis: Basis = Basis.LINE
    payoff_bet: Fraction | None = None
    call_curve: CallCurve = _NO_CURVE
    points: int = 0


class Ledger(NamedTuple):
    entries: list[LedgerEntry]
    readings: list[Reading]
    judgements: list[Judgement | None]
    line_ev: Fraction
    payoff: Payoff | None
    warnings: Warnings


def keep_ledger(workspace: Workspace, line: Line) -> Ledger:
    workspace.spend(_WORK_PER_POINT * (line.points + 3 * len(line.call_curve.points)))
    usual_callers = max(0, len(line.opponents) - 1)
    bettings = [
        StreetBet(street, bet, invested, usual_callers if callers is None else callers, pot)
        for street, bet, invested, callers, pot, *_ in line.streets
    ]
    prices = price_streets(line.pot, line.stack, bettings, line.rake)
    stack_left = prices[-1].stack_left
    if stack_left is not None and (line.payoff_bet or 0) > stack_left:
        raise InputError(f"Must be at most the stack left, {float(stack_left):.15g}.", "payoff_bet")

    readings = [_read_street(workspace, line, prices[:end]) for end in range(1, len(prices) + 1)]
    entries = [
        LedgerEntry(price, reading.prospect, line.odds_decimals)
        for price, reading in zip(prices, readings, strict=True)
    ]
    is_priced_as_named = readings[0].warnings == (ASSUMED_TYPICAL,)
    if is_priced_as_named or (line.opponents and any(each.is_from_cards for each in line.streets)):
        first = (
            readings[0]
            if line.streets[0].is_from_cards
            else _from_cards(workspace, line, prices[:1])
        )
        line_ev = line_ev_by_shares(LedgerEntry(prices[0], first.prospect), prices[1:])
    else:
        line_ev = line_ev_by_outs(entries)
    payoff = find_payoff(entries, line.payoff_basis, line.call_curve)
    warnings = (*warnings_of(line.opponents), *_warnings(line, prices, readings, payoff))
    judgements = [
        judge(entry, reading.runouts, line.later_bet)
        for entry, reading in zip(entries, readings, strict=True)
    ]
    return Ledger(entries, readings, judgements, line_ev, payoff, warnings)


def _read_street(workspace: Workspace, line: Line, prices: Sequence[Price]) -> Reading:
    """`prices` end with the street that is read."""
    street = line.streets[len(prices) - 1]
    if street.probability is not None:
        return Reading(Prospect(street.probability, None))
    if street.outs is not None:
        unseen = usual_unseen(line.rules, street.street)
        return Reading(Prospect.of_outs(street.outs, unseen, street.street), street.outs)
    return _from_cards(workspace, line, prices)


def _from_cards(workspace: Workspace, line: Line, prices: Sequence[Price]) -> Reading:
    price = prices[-1]
    board = mask_of(line.board[: price.street.board_cards])
    holding = read_holding(workspace, line.rules, line.hand, board, line.dead, line.opponents)
    if not line.opponents and line.rules.game is not Game.HOLDEM:
        return _without_opponent(workspace, line, holding, prices)
    # One typical player for each who pays, as far as the deck and a table go.
    seats = min(1 + price.call.callers, _MOST_TYPICAL, (holding.unseen.bit_count() - 5) // 2)
    named = [*line.opponents]
    if _has_typical_callers(line):
        named += [TYPICAL_OPPONENT] * (max(1, seats) - len(named))
    known = FULL_DECK & ~holding.unseen
    opponents = with_typical_ranges(workspace, named, prices, line.board, known)
    reading = read_against(workspace, holding, opponents, price, line.options)
    if line.opponents or not isinstance(holding, HoldemHolding):
        return reading
    return read_against_typical(
        reading, holding, price.street, count_pair_outs=line.count_pair_outs
    )


def _has_typical_callers(line: Line) -> bool:
    """A caller who names exact hands has scripted the showdown."""
    are_exact = bool(line.opponents) and all(each.named_hand for each in line.opponents)
    return line.rules.game is Game.HOLDEM and not are_exact


def _without_opponent(
    workspace: Workspace, line: Line, holding: Holding, prices: Sequence[Price]
) -> Reading:
    """Omaha and short deck have no typical player."""
    index, price = len(prices) - 1, prices[-1]
    if price.street is Street.RIVER and not price.call.to_call:
        return Reading(Prospect(Fraction(0), None, is_made=holding.is_made))
    if price.goes_to_showdown and price.call.to_call:
        reading = read_against_anyone(workspace, holding, line.options)
        if price.call.ev(reading.prospect.hit_and_hold) >= 0:
            raise NeedsOpponentError(
                f"Whether this call pays depends on what the bettor holds, and {line.rules.game} "
                "has no typical player. Name a range here, or `random`.",
                "opponents",
            )
        return reading
    reading = count_outs(holding, price.street, count_pair_outs=line.count_pair_outs)
    has_hit = index > 0 and reading.prospect.is_made
    if price.call.to_call and reading.outs == 0 and not has_hit:
        raise NotADrawError(
            f"The hand has no outs to a better category on the {price.street}. Name an "
            "`opponent`, set `count_pair_outs`, or give this street's `outs`.",
            *("streets", index),
        )
    return reading


def _warnings(
    line: Line, prices: Sequence[Price], readings: Sequence[Reading], payoff: Payoff | None
) -> Iterator[tuple[str, str]]:
    for street, price, reading in zip(line.streets, prices, readings, strict=True):
        yield from reading.warnings
        is_played_out = price.street is not Street.PREFLOP and not price.goes_to_showdown
        if reading.runouts == [] and is_played_out and price.call.to_call and line.later_bet:
            yield _TOO_THIN
        counted = 1 if ASSUMED_RANDOM in reading.warnings else len(line.opponents)
        if _has_typical_callers(line):
            if street.is_from_cards and 0 < counted <= price.call.callers:
                yield _TYPICAL_CALLERS
            counted = _MOST_TYPICAL
        if street.is_from_cards and 0 < counted <= price.call.callers:
            yield (
                "callers_without_cards",
                "More players pay than were named. The others are taken never to win, which "
                "flatters the call. Add them to `opponents`.",
            )
    if line.opponents and line.count_pair_outs:
        yield "pair_outs_unused", "With an opponent, pair outs count only where they lead."
    if payoff and payoff.rests_on_guesswork():
        yield (
            "beyond_curve",
            "The best bet or a profitable one lies past the call curve's last point, where the "
            "chance of a call is taken to stay level. Add points up to the stack.",
        )
