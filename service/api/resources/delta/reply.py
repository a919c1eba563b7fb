"""Delta odds: the ledger of a draw."""

from collections.abc import Sequence

from service.api.calculation import calculation
from service.api.fields.base import Fields
from service.api.fields.games import rules_of
from service.api.replies import (
    GameReply,
    Json,
    a_method,
    cards,
    count,
    flag,
    game_reply,
    list_of,
    method_of,
    number,
    one_of,
    open_set,
    part,
)
from service.api.resources.delta.payoff import PayoffSchema, payoff_reply
from service.api.resources.delta.request import EXAMPLE, DeltaOddsRequest, ledger_of
from service.api.resources.odds.pot import PriceOfCall
from service.poker.core.cards import card_names
from service.poker.core.variants import Street
from service.poker.money.advice import Advice, Judgement
from service.poker.money.ledger import LedgerEntry, Verdict, total_debt
from service.queries.prospects import Reading
from service.workspace.work import Workspace


class LedgerStreet(PriceOfCall):
    street = one_of(Street, "The street.")
    advice = open_set(
        Advice,
        "`call` if `ev_played_out` and `ev_checked_down` are both 0 or more, and `fold` if neither "
        "is. `call_if_paid` needs the later bets, and `call_if_checked` needs free cards.",
        null=True,
    )
    ev_played_out = number(
        "The call's value if an opponent bets `later_bet` after each card, and the hand calls or "
        "folds as is best. Null, like `advice`, with nothing to call, with no opponent, and before "
        "the flop, unless the call goes straight to showdown.",
        null=True,
    )
    pot = number("The pot before its betting.")
    bet = number("The total to match, cut to the stack.")
    invested = number("The player's own chips already in.")
    callers = count("Others who match the bet.")
    outs = number("As given, counted or discounted; null where there are none to name.", null=True)
    out_cards = cards(
        "The cards that are hits; null without cards, before the flop and on the river.", null=True
    )
    probability = number(
        "The chance p to hit on the next street and hold. All-in or on the river, `equity`."
    )
    hit_and_lose = number("The chance to hit and still lose; 0 at showdown and without opponents.")
    equity = number(
        "The share at showdown. With no opponent, named or typical, the chance of an out by the "
        "river, and then null for a given `probability` and for a made hand.",
        null=True,
    )
    lead_now = number(
        "The share if the board stopped here; null before the flop and without opponents.",
        null=True,
    )
    std_error = number("Of `probability` and `equity`: 0 when exact.")
    odds = number("(1 - p) / p; null when p is 0.", null=True)
    delta_odds = number("`odds` less `pot_odds`.", null=True)
    debt = number(
        "`delta_odds` times `to_call`: what a hit must still win. Negative: a surplus.", null=True
    )
    loss = number("The debt times p: what the call costs if nothing more is won.")
    ev = number("The negative of `loss`: the call's value if the hand gives up on a miss.")
    ev_checked_down = number(
        "The call's value with no more betting; null with `equity`.", null=True
    )
    ev_all_in = number(
        "Its value if every stack goes in too; also null without `stack`.", null=True
    )
    debt_so_far = number("The running sum of debts.", null=True)
    stack_left = number("The stack after this street; null without `stack`.", null=True)
    max_direct_bet = number(
        "The largest bet that leaves no debt at this p; null for any.", null=True
    )
    all_in = flag("Whether the bet takes the whole stack.")
    verdict = open_set(Verdict, "On this street's call alone.")


class DeltaOddsReply(GameReply):
    method = a_method()
    streets = list_of(LedgerStreet, "The ledger.")
    total_debt = number("The sum of the debts; null if a call had no hit to draw to.", null=True)
    total_loss = number("The sum of the losses.")
    final_pot = number("The pot after the last street, before rake.")
    stack_left = number("The stack after the last street; null without `stack`.", null=True)
    line_ev = number("The line's value beforehand, if a hit ends the betting.")
    payoff = part(
        PayoffSchema,
        "Paying off the debt. Null when no bet can repay it: the line ends on the river, no card "
        "is a hit, or a hit loses as often as it wins.",
        null=True,
    )


@calculation("/v1/delta-odds", DeltaOddsRequest, DeltaOddsReply, EXAMPLE)
def delta_odds(request: Fields, workspace: Workspace) -> Json:
    """Delta odds

    Whether to call, street by street, with the debt that a draw runs up and the bet that pays it
    off. Each street's chance comes from its `outs`, its `probability`, or the cards.
    """
    entries, readings, judgements, line_ev, payoff, warnings = ledger_of(request, workspace)
    return game_reply(rules_of(request), warnings) | {
        "method": method_of(reading.std_error for reading in readings),
        "streets": [
            _street(entries[:end], reading, judgement)
            for end, (reading, judgement) in enumerate(zip(readings, judgements, strict=True), 1)
        ],
        "total_debt": total_debt(entries),
        "total_loss": sum(entry.loss for entry in entries),
        "final_pot": entries[-1].call.pot_after,
        "stack_left": entries[-1].price.stack_left,
        "line_ev": line_ev,
        "payoff": payoff and payoff_reply(payoff, request),
    }


def _street(
    entries_so_far: Sequence[LedgerEntry], reading: Reading, judgement: Judgement | None
) -> Json:
    entry = entries_so_far[-1]
    street, call, stack_left = entry.price
    return {
        "street": street,
        "advice": judgement and judgement.advice,
        "ev_played_out": judgement and judgement.ev_played_out,
        "pot": call.pot,
        "bet": call.bet,
        "invested": call.invested,
        "callers": call.callers,
        "outs": reading.outs,
        "out_cards": None if reading.out_cards is None else card_names(reading.out_cards),
        "probability": entry.probability,
        "hit_and_lose": entry.hit_and_lose,
        "equity": entry.prospect.equity,
        "lead_now": reading.lead_now,
        "std_error": reading.std_error,
        "odds": entry.odds,
        "to_call": call.to_call,
        "pot_odds": entry.pot_odds,
        "required_equity": call.required_equity,
        "delta_odds": entry.delta_odds,
        "debt": entry.debt,
        "loss": entry.loss,
        "ev": -entry.loss,
        "ev_checked_down": entry.ev_checked_down,
        "ev_all_in": entry.ev_all_in,
        "debt_so_far": total_debt(entries_so_far),
        "stack_left": stack_left,
        "max_direct_bet": entry.max_direct_bet,
        "all_in": entry.price.all_in,
        "verdict": entry.verdict,
    }
