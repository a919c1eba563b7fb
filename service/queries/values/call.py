"""What a call is worth against folding, and the advice that follows."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import NamedTuple

from service.poker.core.holding import Holding
from service.poker.core.outlook import Outlook
from service.poker.core.spots import Hands
from service.poker.core.tally import Options
from service.poker.core.variants import Street
from service.poker.money.advice import USUAL_LATER_BET, Advice, Judgement, judge
from service.poker.money.ledger import LedgerEntry, Price
from service.poker.opponent.typical_line import USUAL_STACK_BEHIND
from service.poker.solvers.preflop.flop_values import FlopPot
from service.poker.solvers.preflop.one_call import share_after_the_flop
from service.poker.solvers.realization import AfterCall, fitted_realization
from service.queries.delta.chances import Chances, mines_a_set
from service.queries.delta.opponent import Opposition
from service.queries.outlook import Opponents, find_outlook, find_share
from service.workspace.work import Workspace

# In pots: what the estimate of later streets usually misses by, and a typical opponent's range.
_ERROR_OF_REALIZATION, _ERROR_OF_READ = 0.05, 0.03


class Value(NamedTuple):
    advice: Advice
    scripted: Judgement | None  # checked down, and played out against a fixed bet
    ev_realized: Fraction | None = None
    realization: Fraction | None = None
    is_close: bool | None = None


def value_given(entry: LedgerEntry) -> Value | None:
    """With no opponent, only a call that goes to showdown has a value."""
    if not (scripted := judge(entry, None, USUAL_LATER_BET)):
        return None
    ev = scripted.ev_checked_down
    return Value(
        scripted.advice, scripted, ev, Fraction(1) if entry.prospect.equity else None, not ev
    )


def value_call(
    workspace: Workspace,
    price: Price,
    chances: Chances,
    opposition: Opposition,
    holding: Holding,
    *,
    in_position: bool,
    options: Options,
    later_bet: Fraction | None = None,
) -> Value | None:
    """Return None where there is nothing to call, or too little is known."""
    entry, outlook = LedgerEntry(price, chances.prospect), chances.outlook
    runouts = outlook.runout_tables() if outlook else None
    scripted = judge(entry, runouts, USUAL_LATER_BET if later_bet is None else later_bet)
    if opposition.are_exact_hands:
        return scripted and Value(scripted.advice, scripted)
    equity = chances.prospect.equity or Fraction(0)
    if not price.call.to_call or not (price.goes_to_showdown or runouts or not holding.board):
        return scripted and Value(scripted.advice, scripted)
    share = equity
    if not price.goes_to_showdown:
        share = _realized_share(
            workspace, price, chances, opposition, holding, in_position, options
        )
    ev = price.call.ev(share)
    error = 2 * chances.std_error + _error_of_read(price) * opposition.has_typical
    error += _ERROR_OF_REALIZATION * (not price.goes_to_showdown)
    advice = Advice.CALL if ev >= 0 else Advice.FOLD
    return Value(
        scripted.advice if scripted and later_bet is not None else advice,
        scripted,
        ev,
        share / equity if equity else None,
        abs(ev) <= error * price.call.pot_after,
    )


def _error_of_read(price: Price) -> float:
    """It grows past a bet of the pot, where few real hands are known: to three times as much."""
    past_the_pot = max(0.0, 6 * float(price.call.required_equity) - 2)  # from 0 to 1
    return _ERROR_OF_READ * (1 + 2 * past_the_pot * (price.street is not Street.PREFLOP))


def _realized_share(
    workspace: Workspace,
    price: Price,
    chances: Chances,
    opposition: Opposition,
    holding: Holding,
    in_position: bool,
    options: Options,
) -> Fraction:
    """Return the share of the pot that the hand collects, if all play on well.

    The estimates know two players. Against more, a hand realizes its least against any one.
    """
    left, rake, pot = price.stack_left, price.call.rake, price.call.pot_after
    equity, outlook = chances.prospect.equity or Fraction(0), chances.outlook

    def heads_up(opponent: Hands, equity: Fraction, outlook: Outlook | None) -> Fraction:
        depth = float(USUAL_STACK_BEHIND if left is None else left / pot)
        if not holding.board:
            depth = depth if left is not None else opposition.usual_depth
            cap = inf if rake.cap is None else float(rake.cap / pot)
            kind = FlopPot.of(in_position, depth, float(rake.rate), cap)
            return Fraction(
                share_after_the_flop(kind, holding, opposition.own_range, opponent, float(equity))
            )
        if not (outlook and (runouts := outlook.runout_tables())):
            return equity
        after_call = AfterCall.of(holding, opponent, outlook, runouts, in_position, depth)
        return Fraction(fitted_realization().share(after_call))

    if len(opposition.ranges) == 1:
        share = heads_up(opposition.ranges[0], equity, outlook)
    else:
        share = equity * min(
            heads_up(opponent, alone, outlook) / alone if alone else Fraction(1)
            for opponent, alone, outlook in _each_alone(
                workspace, holding, opposition.ranges, options
            )
        )
    # A draw's ledger counts on what it wins by the next card, so the estimate does too.
    held = chances.prospect.hit_and_hold
    if outlook and (
        outlook.now.share < held or holding.is_draw if outlook.now else mines_a_set(holding)
    ):
        return max(share, held)
    return share


def _each_alone(
    workspace: Workspace, holding: Holding, opponents: Opponents, options: Options
) -> Iterator[tuple[Hands, Fraction, Outlook | None]]:
    """Yield each range, with the hand's equity and outlook against it alone."""
    options = options if holding.rules.game.is_omaha else Options()
    alone = replace(holding, shown=0)
    for opponent in (each for each in opponents if not each.named_hand):
        if holding.board:
            outlook, _ = find_outlook(workspace, alone, [opponent], options)
            yield opponent, outlook.showdown.share, outlook
        else:
            yield opponent, find_share(workspace, alone, [opponent], options).equity, None
