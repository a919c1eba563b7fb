"""What a call is worth against folding, and the advice that follows."""

from fractions import Fraction
from typing import NamedTuple

from service.poker.core.holding import Holding
from service.poker.core.outlook import Outlook
from service.poker.money.advice import USUAL_LATER_BET, Advice, Judgement, judge
from service.poker.money.ledger import LedgerEntry, Price
from service.poker.opponent.typical_line import USUAL_STACK_BEHIND
from service.poker.solvers.realization.model import (
    Prospects,
    fitted_realization,
)
from service.queries.delta.chances import Chances
from service.queries.delta.opponent import Opposition, is_very_large

# In pots: what the estimate of later streets usually misses by, and a typical opponent's range.
_ERROR_OF_REALIZATION, _ERROR_OF_READ, _ERROR_OF_VERY_LARGE_READ = 0.05, 0.03, 0.08


class Value(NamedTuple):
    advice: Advice
    scripted: Judgement  # checked down, and played out against a fixed bet
    ev_realized: Fraction | None = None
    realization: Fraction | None = None
    is_close: bool | None = None


def value_call(
    price: Price,
    chances: Chances,
    opposition: Opposition,
    holding: Holding | None = None,
    *,
    in_position: bool,
    later_bet: Fraction | None = None,
) -> Value | None:
    """Return None where there is nothing to call, or too little is known."""
    entry, outlook = LedgerEntry(price, chances.prospect), chances.outlook
    runouts = outlook.runout_tables() if outlook else None
    scripted = judge(entry, runouts, USUAL_LATER_BET if later_bet is None else later_bet)
    if scripted is None:
        return None
    if opposition.are_exact_hands:
        return Value(scripted.advice, scripted)
    if price.goes_to_showdown:
        share = entry.probability
    elif holding and outlook and runouts:
        prospects = Prospects.of(
            holding, opposition.ranges, outlook, runouts, in_position, _depth(price)
        )
        share = _realized_share(prospects, holding, outlook, chances.prospect.hit_and_hold)
    else:
        return Value(scripted.advice, scripted)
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
    prospects: Prospects, holding: Holding, outlook: Outlook, hit_and_hold: Fraction
) -> Fraction:
    """Return the share of the pot that the hand collects, if both sides play on well."""
    share = Fraction(fitted_realization().share(prospects))
    # A draw's ledger counts on what it wins by the next card, so the estimate does too.
    is_drawing = holding.is_draw or not outlook.now or outlook.now.share < hit_and_hold
    return max(share, hit_and_hold) if is_drawing else share
