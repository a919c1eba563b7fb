"""From a line of calls to its advice, its ledger and its payoff."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from service.poker.core.cards import mask_of
from service.poker.core.errors import Warnings
from service.poker.core.holding import Holding
from service.poker.core.variants import Street
from service.poker.money.ledger import (
    HandKind,
    LedgerEntry,
    Price,
    Verdict,
    line_ev_by_outs,
    line_ev_by_shares,
)
from service.poker.money.payoff import Payoff, find_payoff
from service.queries.delta.chances import (
    Chances,
    count_against,
    count_alone,
    count_own_outs,
    given_chances,
    mines_a_set,
)
from service.queries.delta.line import CallLine
from service.queries.delta.opponent import Opposition, check_pot_type, find_opposition
from service.queries.outlook import read_holding, warnings_of
from service.queries.values.call import Value, value_call, value_given
from service.workspace.work import Workspace

_WORK_PER_POINT = 50_000


class AnsweredStreet(NamedTuple):
    entry: LedgerEntry
    chances: Chances  # those that the ledger rests on
    opposition: Opposition
    value: Value | None

    @property
    def ev(self) -> Fraction:
        """The call's value if the hand gives up on a miss. Outs say nothing of a made hand's."""
        entry = self.entry
        is_counted = entry.has_no_ledger and self.chances.is_against_opponents
        return entry.call.ev(entry.probability) if is_counted else -entry.loss

    @property
    def repaid(self) -> Fraction | None:
        """What showdowns and later bets bring beyond the ledger."""
        realized = self.value.ev_realized if self.value else None
        return None if realized is None else realized - self.ev

    @property
    def repaid_per_hit(self) -> Fraction | None:
        """The call is right exactly when this covers the debt."""
        if self.repaid is None or self.entry.debt is None or not self.entry.probability:
            return None
        return self.repaid / self.entry.probability


class AnsweredLine(NamedTuple):
    streets: list[AnsweredStreet]
    line_ev: Fraction
    payoff: Payoff | None
    warnings: Warnings

    @property
    def entries(self) -> list[LedgerEntry]:
        return [street.entry for street in self.streets]


def answer_line(workspace: Workspace, line: CallLine) -> AnsweredLine:
    workspace.spend(_WORK_PER_POINT * (line.points + 3 * len(line.call_curve.points)))
    prices = line.prices()
    unused = check_pot_type(line, prices)
    streets = [
        _from_cards(workspace, line, prices[:end])
        if street.is_from_cards
        else _as_given(line, prices[:end])
        for end, street in enumerate(line.streets, 1)
    ]
    entries, first = [street.entry for street in streets], streets[0]
    if line.opponents and any(street.is_from_cards for street in line.streets):
        first = first if line.streets[0].is_from_cards else _from_cards(workspace, line, prices[:1])
    if first.chances.is_against_opponents:
        line_ev = line_ev_by_shares(first.entry, prices[1:])
    else:
        line_ev = line_ev_by_outs(entries)
    payoff = find_payoff(entries, line.payoff_basis, line.call_curve)
    warnings = *warnings_of(line.opponents), *_warnings(line, streets, payoff), *unused
    return AnsweredLine(streets, line_ev, payoff, warnings)


def ledger_of_draw(
    workspace: Workspace, line: CallLine, holding: Holding
) -> tuple[LedgerEntry, Chances] | None:
    """Return what `answer_line` has for one call with nobody named; None unless it is a draw's.

    It reads the typical player only where the entry depends on them.
    """
    [price] = line.prices()
    outs = count_own_outs(holding, price.street, count_pair_outs=line.count_pair_outs)
    if outs is None or not outs.prospect.is_draw:
        return None
    entry = LedgerEntry(price, outs.prospect)
    is_plainly_a_draw = holding.is_draw or line.count_pair_outs
    if is_plainly_a_draw and not price.all_in and entry.verdict is Verdict.NEEDS_IMPLIED_ODDS:
        return entry, outs
    entry, chances, _, _ = _from_cards(workspace, line, [price])
    return entry, chances


def _as_given(line: CallLine, prices: Sequence[Price]) -> AnsweredStreet:
    price, chances = prices[-1], given_chances(line.streets[len(prices) - 1], line.rules)
    entry = LedgerEntry(price, chances.prospect, line.odds_decimals)
    return AnsweredStreet(entry, chances, Opposition(), value_given(entry))


def _from_cards(workspace: Workspace, line: CallLine, prices: Sequence[Price]) -> AnsweredStreet:
    """`prices` end with the street that is answered."""
    price = prices[-1]
    board = mask_of(line.board[: price.street.board_cards])
    holding = read_holding(workspace, line.rules, line.hand, board, line.dead, line.opponents)
    opposition = find_opposition(workspace, line, holding, prices)
    if not opposition.ranges:
        chances = count_alone(workspace, line, holding, price, len(prices) - 1)
        entry = LedgerEntry(price, chances.prospect, line.odds_decimals)
        return AnsweredStreet(entry, chances, opposition, value_given(entry))
    ranges, by_flop = opposition.ranges, bool(line.opponents) and not opposition.has_typical
    against = count_against(workspace, holding, ranges, price, line.options, by_flop=by_flop)
    value = value_call(
        workspace,
        price,
        against,
        opposition,
        holding,
        in_position=line.in_position,
        options=line.options,
        later_bet=line.later_bet,
    )
    pays = None if value is None or value.ev_realized is None else value.ev_realized >= 0
    chances = _chances_for_ledger(line, price, holding, against, pays)
    entry = LedgerEntry(
        price, chances.prospect, line.odds_decimals, not opposition.has_typical, pays
    )
    return AnsweredStreet(entry, chances, opposition, value)


def _chances_for_ledger(
    line: CallLine, price: Price, holding: Holding, against: Chances, pays: bool | None
) -> Chances:
    """Return the hand's own outs, or else its chances against the opponents."""
    outs = None
    if not line.opponents:
        outs = count_own_outs(holding, price.street, count_pair_outs=line.count_pair_outs)
    # Outs that give a losing call direct odds are not clean, so those are counted properly.
    if outs and outs.prospect.is_draw and pays is False and _has_the_odds(price, outs, against):
        outs = None
    chances = outs or against
    if not holding.board:
        kind = HandKind.DRAW if mines_a_set(holding) else HandKind.UNDEALT
    elif holding.is_made and not line.opponents:
        kind = HandKind.MADE
    elif holding.is_draw or (outs and line.count_pair_outs):
        kind = HandKind.DRAW
    else:  # a hand that is best often enough calls for what it has, so it runs up no debt
        would_owe = pays is False or not _has_the_odds(price, chances, against)
        leads = (against.lead_now or 0) >= price.call.required_equity
        kind = HandKind.MADE if would_owe and leads else HandKind.DRAW
    prospect = chances.prospect._replace(equity=against.prospect.equity, kind=kind)
    return chances._replace(
        prospect=prospect, lead_now=against.lead_now, std_error=against.std_error
    )


def _has_the_odds(price: Price, chances: Chances, against: Chances) -> bool:
    chance = against.prospect.equity if price.goes_to_showdown else chances.prospect.hit_and_hold
    return price.call.ev(chance or Fraction(0)) >= 0


def _warnings(
    line: CallLine, streets: Sequence[AnsweredStreet], payoff: Payoff | None
) -> Iterator[tuple[str, str]]:
    for entry, chances, opposition, value in streets:
        yield from chances.warnings
        yield from opposition.warnings
        is_advised = (
            opposition.ranges and entry.call.to_call and entry.price.street is not Street.PREFLOP
        )
        if is_advised and value is None:
            yield (
                "too_few_trials",
                "The sample is too small to choose how each later card is played, so there is no "
                "advice. Raise `trials`.",
            )
    if line.opponents and line.count_pair_outs:
        yield "pair_outs_unused", "With an opponent, pair outs count only where they lead."
    if payoff and payoff.rests_on_guesswork():
        yield (
            "beyond_curve",
            "The best bet or a profitable one lies past the call curve's last point, where the "
            "chance of a call is taken to stay level. Add points up to the stack.",
        )
