"""What a call is worth against folding, and the advice that follows."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from service.poker.core.holding import Holding
from service.poker.core.outlook import Outlook
from service.poker.core.spots import Hands
from service.poker.core.tally import Options
from service.poker.money.advice import USUAL_LATER_BET, Advice, Judgement, judge
from service.poker.money.ledger import LedgerEntry, Price
from service.poker.opponent.typical_line import USUAL_STACK_BEHIND
from service.poker.solvers.realization.model import (
    Prospects,
    fitted_realization,
)
from service.queries.delta.chances import Chances
from service.queries.delta.opponent import Opposition, is_very_large
from service.queries.outlook import Opponents, find_outlook
from service.workspace.work import Workspace

# In pots: what the estimate of later streets usually misses by, and a typical opponent's range.
_ERROR_OF_REALIZATION, _ERROR_OF_READ, _ERROR_OF_VERY_LARGE_READ = 0.05, 0.03, 0.08


class Value(NamedTuple):
    advice: Advice
    scripted: Judgement  # checked down, and played out against a fixed bet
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
    if scripted is None:
        return None
    if opposition.are_exact_hands or not (price.goes_to_showdown or (outlook and runouts)):
        return Value(scripted.advice, scripted)
    share = entry.probability
    if outlook and not price.goes_to_showdown:
        realize = partial(_realized_share, holding, in_position, _depth(price))
        if len(opposition.ranges) == 1:
            share = realize(opposition.ranges[0], outlook)
        else:
            share = outlook.showdown.share * min(
                realize(each, alone) / alone.showdown.share if alone.showdown.share else Fraction(1)
                for each, alone in _heads_up(workspace, holding, opposition.ranges, options)
            )
        # A draw's ledger counts on what it wins by the next card, so the estimate does too.
        held = chances.prospect.hit_and_hold
        if holding.is_draw or not outlook.now or outlook.now.share < held:
            share = max(share, held)
    ev, equity = price.call.ev(share), chances.prospect.equity
    error_of_read = _ERROR_OF_VERY_LARGE_READ if is_very_large(price) else _ERROR_OF_READ
    error = 2 * chances.std_error + error_of_read * opposition.has_typical
    error += _ERROR_OF_REALIZATION * (not price.goes_to_showdown)
    advice = Advice.CALL if ev >= 0 else Advice.FOLD
    return Value(
        advice if later_bet is None else scripted.advice,
        scripted,
        ev,
        share / equity if equity else None,
        abs(ev) <= error * price.call.pot_after,
    )


def _depth(price: Price) -> float:
    left = price.stack_left
    return float(USUAL_STACK_BEHIND if left is None else left / price.call.pot_after)


def _realized_share(
    holding: Holding, in_position: bool, depth: float, opponent: Hands, outlook: Outlook
) -> Fraction:
    """Return the share of the pot that the hand collects heads-up, if both sides play on well."""
    if not (runouts := outlook.runout_tables()):
        return outlook.showdown.share
    prospects = Prospects.of(holding, opponent, outlook, runouts, in_position, depth)
    return Fraction(fitted_realization().share(prospects))


def _heads_up(
    workspace: Workspace, holding: Holding, opponents: Opponents, options: Options
) -> Iterator[tuple[Hands, Outlook]]:
    """The estimate knows two players. Against more, a hand realizes its least against any one."""
    options = options if holding.rules.game.is_omaha else Options()
    for opponent in opponents:
        if not opponent.named_hand:
            alone = replace(holding, shown=0)
            yield opponent, find_outlook(workspace, alone, [opponent], options)[0]
