"""Delta odds: the ledger of a draw."""

from service.api.calculation import calculation
from service.api.fields.base import Fields
from service.api.fields.cards import rules_of
from service.api.replies import (
    GameReply,
    Json,
    count,
    flag,
    list_of,
    number,
    one_of,
    part,
    ranking_of,
    warnings_from,
)
from service.api.resources.delta.payoff import PayoffSchema, payoff_reply
from service.api.resources.delta.request import EXAMPLE, DeltaOddsRequest, settle
from service.api.resources.odds.pot import PriceOfCall
from service.poker.core.variants import Street
from service.poker.money.ledger import Entry, Verdict, line_ev, total_debt
from service.queries.workspace import Workspace


class LedgerStreet(PriceOfCall):
    street = one_of(Street, "The street.")
    pot = number("The pot before its betting.")
    bet = number("The total to match, cut to the stack.")
    invested = number("The player's own chips already in.")
    callers = count("Others who match the bet.")
    outs = number("As given, counted or discounted; null where there are none to name.", null=True)
    probability = number("The chance p to hit on the next street, or by the river when all-in.")
    odds = number("(1 - p) / p; null when p is 0.", null=True)
    delta_odds = number("`odds` less `pot_odds`.", null=True)
    debt = number(
        "`delta_odds` times `to_call`: what a hit must still win. Negative: a surplus.", null=True
    )
    loss = number("The debt times p: what the call costs if nothing more is won.")
    ev = number("The negative of `loss`.")
    debt_so_far = number("The running sum of debts.", null=True)
    stack_left = number("The stack after this street; null without `stack`.", null=True)
    max_direct_bet = number(
        "The largest bet that leaves no debt with one street to come; null for any.", null=True
    )
    all_in = flag("Whether the bet takes the whole stack.")
    verdict = one_of(Verdict, "On this street's debt alone.")


class DeltaOddsReply(GameReply):
    streets = list_of(LedgerStreet, "The ledger.")
    total_debt = number("The sum of the debts; null if a call was drawing dead.", null=True)
    total_loss = number("The sum of the losses.")
    final_pot = number("The pot after the last street.")
    stack_left = number("The stack after the last street; null without `stack`.", null=True)
    line_ev = number("The line's value beforehand, if a hit wins the pot at once.")
    payoff = part(PayoffSchema, "Paying off the debt; null when that debt is.", null=True)


@calculation("/v1/delta-odds", DeltaOddsRequest, DeltaOddsReply, EXAMPLE)
def delta_odds(request: Fields, workspace: Workspace) -> Json:
    """Delta odds

    The debt and the loss that a draw runs up by calling, street by street, and the bet that pays
    them off. Each street's chance comes from its `outs`, its `probability`, or the cards.
    """
    entries, payoff = settle(request, workspace)
    warnings = list(request["opponent"].warnings) if "opponent" in request else []
    if "opponent" in request and request["count_pair_outs"]:
        warnings.append(
            ("pair_outs_unused", "With an opponent, pair outs count only where they lead.")
        )
    return {
        "game": request["game"],
        "ranking": ranking_of(rules_of(request)),
        "streets": [_street(entries[:end]) for end in range(1, len(entries) + 1)],
        "total_debt": total_debt(entries),
        "total_loss": sum(entry.loss for entry in entries),
        "final_pot": entries[-1].call.pot_after,
        "stack_left": entries[-1].stack_left,
        "line_ev": line_ev(entries),
        "payoff": payoff and payoff_reply(payoff, request),
        "warnings": warnings_from(warnings),
    }


def _street(entries_so_far: list[Entry]) -> Json:
    entry = entries_so_far[-1]
    call, draw = entry.call, entry.betting.draw
    return {
        "street": entry.betting.street,
        "pot": call.pot,
        "bet": call.bet,
        "invested": call.invested,
        "callers": call.callers,
        "outs": draw.outs,
        "probability": entry.probability,
        "odds": entry.odds,
        "to_call": call.to_call,
        "pot_odds": entry.pot_odds,
        "required_equity": call.required_equity,
        "delta_odds": entry.delta_odds,
        "debt": entry.debt,
        "loss": entry.loss,
        "ev": -entry.loss,
        "debt_so_far": total_debt(entries_so_far),
        "stack_left": entry.stack_left,
        "max_direct_bet": call.max_direct_bet(draw.next_street),
        "all_in": entry.all_in,
        "verdict": entry.verdict,
    }
