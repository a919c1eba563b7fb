"""Delta odds: from a line of calls to its ledger and its payoff."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from service.poker.core.cards import mask_of
from service.poker.core.errors import InputError, NotADrawError, Warnings
from service.poker.core.hitting import usual_unseen
from service.poker.core.tally import Options
from service.poker.core.variants import HOLDEM, Rules, Street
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
from service.queries.prospects import ASSUMED_RANDOM, Reading, read_against, read_alone
from service.workspace.work import Workspace

_WORK_PER_POINT = 50_000
_USUAL_OPTIONS, _NO_CURVE = Options(), CallCurve()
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

    readings = [_read_street(workspace, line, index, price) for index, price in enumerate(prices)]
    entries = [
        LedgerEntry(price, reading.prospect, line.odds_decimals)
        for price, reading in zip(prices, readings, strict=True)
    ]
    if line.opponents and any(street.is_from_cards for street in line.streets):
        first = (
            readings[0]
            if line.streets[0].is_from_cards
            else _from_cards(workspace, line, prices[0])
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


def _read_street(workspace: Workspace, line: Line, index: int, price: Price) -> Reading:
    street = line.streets[index]
    if street.probability is not None:
        return Reading(Prospect(street.probability, None))
    if street.outs is not None:
        unseen = usual_unseen(line.rules, street.street)
        return Reading(Prospect.of_outs(street.outs, unseen, street.street), street.outs)
    reading = _from_cards(workspace, line, price)
    has_hit = index > 0 and reading.prospect.is_made
    if price.call.to_call and reading.outs == 0 and not (line.opponents or has_hit):
        raise NotADrawError(
            f"The hand has no outs to a better category on the {street.street}. Name an "
            "`opponent`, set `count_pair_outs`, or give this street's `outs`.",
            *("streets", index),
        )
    return reading


def _from_cards(workspace: Workspace, line: Line, price: Price) -> Reading:
    board = mask_of(line.board[: price.street.board_cards])
    holding = read_holding(workspace, line.rules, line.hand, board, line.dead, line.opponents)
    if line.opponents:
        return read_against(workspace, holding, line.opponents, price, line.options)
    return read_alone(workspace, holding, price, count_pair_outs=line.count_pair_outs)


def _warnings(
    line: Line, prices: Sequence[Price], readings: Sequence[Reading], payoff: Payoff | None
) -> Iterator[tuple[str, str]]:
    for street, price, reading in zip(line.streets, prices, readings, strict=True):
        yield from reading.warnings
        is_played_out = price.street is not Street.PREFLOP and not price.goes_to_showdown
        if reading.runouts == [] and is_played_out and price.call.to_call and line.later_bet:
            yield _TOO_THIN
        counted = 1 if ASSUMED_RANDOM in reading.warnings else len(line.opponents)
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
