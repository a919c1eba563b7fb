"""The `payoff` part of a delta odds reply."""

from fractions import Fraction

from service.api.fields.base import Fields
from service.api.replies import Json, Reply, flag, list_of, number, open_set, part
from service.poker.money.payoff import Basis, Payoff


class PayoffPoint(Reply):
    bet = number("The bet made after the draw hits.")
    required_call_probability = number(
        "Debt over bet, plus `reverse_rate`. It can pass 1, and is null at bet 0.", null=True
    )
    possible = flag("Whether the bet is at least `break_even_bet`.")
    call_probability = number("From the call curve; null without one, as are the rest.", null=True)
    winnings = number("The bet times its call probability less `reverse_rate`.", null=True)
    remaining_debt = number("The debt less the winnings.", null=True)
    remaining_loss = number("The remaining debt times the last street's chance to hit.", null=True)


class BetInterval(Reply):
    from_bet = number("Where it starts.")
    to_bet = number("Where it ends.")


class CurvePointUsed(Reply):
    bet = number("In money.")
    probability = number("The chance that it is called.")


class PayoffSchema(Reply):
    basis = open_set(Basis, "Which debt is being paid off.")
    debt = number("That debt, or 0 for a surplus.")
    reverse_rate = number(
        "Times that a hit loses the bet to a better hand, for each that it holds."
    )
    break_even_bet = number("The smallest bet that can repay it.")
    all_in_call_probability = number(
        "The calls that the stack left needs; null with no stack, or none left.", null=True
    )
    at_bet = part(PayoffPoint, "For `payoff_bet`.", null=True)
    best_bet = part(
        PayoffPoint, "The smallest bet that wins most; null without a curve.", null=True
    )
    profitable_bets = list_of(
        BetInterval, "Where winnings exceed the debt; null without a curve.", null=True
    )
    call_curve = list_of(CurvePointUsed, "The points used; null without a curve.", null=True)
    points = list_of(PayoffPoint, "Evenly spaced bets, as many as were asked for.")


def payoff_reply(payoff: Payoff, request: Fields) -> Json:
    intervals = payoff.profitable_bets() if payoff.curve else None
    return {
        "basis": request["payoff_basis"],
        "debt": payoff.debt,
        "reverse_rate": payoff.reverse_rate,
        "break_even_bet": payoff.break_even_bet,
        "all_in_call_probability": payoff.required_call_probability(payoff.stack_left),
        "at_bet": _point(payoff, request["payoff_bet"]) if "payoff_bet" in request else None,
        "best_bet": _point(payoff, payoff.best_bet()) if payoff.curve else None,
        "profitable_bets": intervals
        and [{"from_bet": start, "to_bet": end} for start, end in intervals],
        "call_curve": [{"bet": bet, "probability": rate} for bet, rate in payoff.curve] or None,
        "points": [_point(payoff, bet) for bet in payoff.evenly_spaced_bets(request["points"])],
    }


def _point(payoff: Payoff, bet: Fraction) -> Json:
    called = winnings = remaining_debt = remaining_loss = None
    if payoff.curve:
        called, winnings = payoff.call_probability(bet), payoff.winnings(bet)
        remaining_debt = payoff.debt - winnings
        remaining_loss = remaining_debt * payoff.probability
    return {
        "bet": bet,
        "required_call_probability": payoff.required_call_probability(bet),
        "possible": payoff.break_even_bet <= bet,
        "call_probability": called,
        "winnings": winnings,
        "remaining_debt": remaining_debt,
        "remaining_loss": remaining_loss,
    }
