"""Delta odds: the advice on each call, and the ledger of a draw."""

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
    optional,
    part,
    text,
)
from service.api.resources.delta.payoff import PayoffSchema, payoff_reply
from service.api.resources.delta.request import EXAMPLE, RANGES, DeltaOddsRequest, answer_to
from service.api.resources.odds.pot import PriceOfCall
from service.poker.core.cards import card_names
from service.poker.core.variants import Street
from service.poker.money.advice import Advice
from service.poker.money.ledger import LedgerEntry, Verdict, total_debt
from service.queries.delta.answer import AnsweredStreet
from service.queries.engines import written_range
from service.workspace.work import MILLISECOND, Workspace

_WORK_PER_RANGE = MILLISECOND


class LedgerStreet(PriceOfCall):
    street = one_of(Street, "The street.")
    advice = open_set(
        Advice,
        "`call` or `fold`, by the sign of `ev_realized`. With `later_bet`, or against exact hands, "
        "it is `call` if `ev_played_out` and `ev_checked_down` are both 0 or more, and `fold` if "
        "neither is. `call_if_paid` then needs the later bets, and `call_if_checked` free cards.",
        null=True,
    )
    ev_realized = number(
        "The call's value against folding, if both sides play the later streets well: an estimate, "
        "fitted to the solver. All-in or on the river it is `ev_checked_down`. Null with "
        "nothing to call, with no opponent, and where every opponent is an exact hand.",
        null=True,
    )
    realization = number("The share of the pot so collected, over `equity`.", null=True)
    repaid = number(
        "`ev_realized` less `ev`: what showdowns and later bets bring beyond the ledger. A call is "
        "right when this covers its `loss`.",
        null=True,
    )
    repaid_per_hit = number(
        "`repaid` over `probability`: what a hit can be expected to bring. A call is right when "
        "this covers its `debt`. Null with either.",
        null=True,
    )
    is_close = flag("Whether `ev_realized` is within its usual error of 0.", null=True)
    opponents = optional(
        list_of(text("A range, in normal form."), "With `ranges`: each one's, the typical too.")
    )
    ev_played_out = number(
        "The call's value if an opponent bets `later_bet` after each card, and the hand calls or "
        "folds as is best. Null with nothing to call, with no opponent, and before "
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
        "The chance p to hit on the next street and hold. All-in or on the river, `equity`; "
        "and so before the flop against the typical player, unless the hand mines a set."
    )
    hit_and_lose = number("The chance to hit and still lose; 0 at showdown and without opponents.")
    equity = number(
        "The share at showdown. For given `outs`, the chance of one by the river. Null for a given "
        "`probability`, and for cards with no opponent, named or typical.",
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
        "`delta_odds` times `to_call`: what a hit must still win. Negative: a surplus. Null for "
        "a made hand, with no hit to draw to, and before the flop unless the hand mines a set.",
        null=True,
    )
    loss = number(
        "The debt times p: what the call costs if nothing more is won. Null for all but a draw.",
        null=True,
    )
    ev = number("The negative of `loss`: the call's value if the hand gives up unless it improves.")
    ev_checked_down = number(
        "The call's value with no more betting; null with `equity`.", null=True
    )
    ev_all_in = number(
        "Its value if every stack goes in too; also null without `stack`.", null=True
    )
    debt_so_far = number("The running sum of debts, the river's aside.", null=True)
    stack_left = number("The stack after this street; null without `stack`.", null=True)
    max_direct_bet = number(
        "The largest bet that leaves no debt at this p; null for any.", null=True
    )
    all_in = flag("Whether the bet takes the whole stack.")
    verdict = open_set(
        Verdict,
        "On this street's call alone, unrounded. `made_hand` is best often enough for the price. "
        "`direct_odds` has no debt. `needs_implied_odds` has one that later bets could repay. "
        "`all_in_odds` is right even if the rest goes in, and is never said against the typical "
        "player. `needs_free_card` pays if it is checked down. `no_draw` mines no set before the "
        "flop. The rest are `cannot_repay`, or with no equity `drawing_dead`.",
    )


class DeltaOddsReply(GameReply):
    method = a_method()
    streets = list_of(LedgerStreet, "The ledger.")
    total_debt = number(
        "The sum of the debts before the river; null if a call had no hit to draw to.", null=True
    )
    total_loss = number("The sum of the losses.")
    final_pot = number("The pot after the last street, before rake.")
    stack_left = number("The stack after the last street; null without `stack`.", null=True)
    line_ev = number("The line's value beforehand, if a hit ends the betting.")
    payoff = part(
        PayoffSchema,
        "Paying off the debt. Null when no bet can repay it: the hand is made, the line ends on "
        "the river, no card is a hit, or a hit loses as often as it wins.",
        null=True,
    )


@calculation("/v1/delta-odds", DeltaOddsRequest, DeltaOddsReply, EXAMPLE)
def delta_odds(request: Fields, workspace: Workspace) -> Json:
    """Delta odds

    Whether to call, street by street, with the debt that a draw runs up and the bet that pays it
    off. Each street's chance comes from its `outs`, its `probability`, or the cards.
    """
    answer, rules = answer_to(request, workspace), rules_of(request)
    entries, (streets, line_ev, payoff, warnings) = answer.entries, answer
    described = [_street(street, entries[:end]) for end, street in enumerate(streets, 1)]
    if RANGES in request.get("include", ()):
        for street, reply in zip(streets, described, strict=True):
            workspace.spend(_WORK_PER_RANGE * len(street.opposition.ranges))
            reply["opponents"] = [written_range(each, rules) for each in street.opposition.ranges]
    return game_reply(rules, warnings) | {
        "method": method_of(street.chances.std_error for street in streets),
        "streets": described,
        "total_debt": total_debt(entries),
        "total_loss": sum(entry.loss for entry in entries),
        "final_pot": entries[-1].call.pot_after,
        "stack_left": entries[-1].price.stack_left,
        "line_ev": line_ev,
        "payoff": payoff and payoff_reply(payoff, request),
    }


def _street(answered: AnsweredStreet, entries_so_far: Sequence[LedgerEntry]) -> Json:
    entry, chances, _, value = answered
    (street, call, stack_left), realized = entry.price, value and value.ev_realized
    return {
        "street": street,
        "advice": value and value.advice,
        "ev_realized": realized,
        "realization": value and value.realization,
        "repaid": answered.repaid,
        "repaid_per_hit": answered.repaid_per_hit,
        "is_close": value and value.is_close,
        "ev_played_out": value and value.scripted and value.scripted.ev_played_out,
        "pot": call.pot,
        "bet": call.bet,
        "invested": call.invested,
        "callers": call.callers,
        "outs": chances.outs,
        "out_cards": None if chances.out_cards is None else card_names(chances.out_cards),
        "probability": entry.probability,
        "hit_and_lose": entry.hit_and_lose,
        "equity": entry.prospect.equity,
        "lead_now": chances.lead_now,
        "std_error": chances.std_error,
        "odds": entry.odds,
        "to_call": call.to_call,
        "pot_odds": entry.pot_odds,
        "required_equity": call.required_equity,
        "delta_odds": entry.delta_odds,
        "debt": entry.debt,
        "loss": None if entry.has_no_ledger else entry.loss,
        "ev": answered.ev,
        "ev_checked_down": entry.ev_checked_down,
        "ev_all_in": entry.ev_all_in,
        "debt_so_far": total_debt(entries_so_far),
        "stack_left": stack_left,
        "max_direct_bet": entry.max_direct_bet,
        "all_in": entry.price.all_in,
        "verdict": entry.verdict,
    }
