"""The two delta odds charts."""

from service.api.calculation import calculation
from service.api.fields.base import Fields
from service.api.resources.delta.request import EXAMPLE, DeltaOddsRequest, answer_to
from service.poker.core.errors import InputError
from service.poker.core.variants import Street
from service.poker.money.payoff import Payoff
from service.web.charts import draw_break_even, draw_remaining_debt
from service.workspace.work import MILLISECOND, Workspace

_DRAWING_WORK = 100 * MILLISECOND


@calculation("/v1/delta-odds/charts/break-even", DeltaOddsRequest, None, EXAMPLE)
def break_even_chart(request: Fields, workspace: Workspace) -> str:
    """Break-even chart

    How often each bet must be called to repay the debt, beside the call curve, with marks at half
    pot and pot. The profitable bets are shaded.
    """
    payoff = _payoff_to_draw(request, workspace)
    if not payoff.debt and not payoff.curve:
        raise InputError(
            "There is no debt, so there is nothing to draw without a call curve.", "call_curve"
        )
    workspace.spend(_DRAWING_WORK)
    return draw_break_even(payoff, request.get("payoff_bet"))


@calculation("/v1/delta-odds/charts/debt", DeltaOddsRequest, None, EXAMPLE)
def debt_chart(request: Fields, workspace: Workspace) -> str:
    """Remaining debt chart

    The debt that each bet leaves, with the best bet marked. It needs `call_curve`.
    """
    payoff = _payoff_to_draw(request, workspace)
    if not payoff.curve:
        raise InputError(
            "This chart needs `call_curve`: what a bet repays depends on it.", "call_curve"
        )
    workspace.spend(_DRAWING_WORK)
    return draw_remaining_debt(payoff, request.get("payoff_bet"))


def _payoff_to_draw(request: Fields, workspace: Workspace) -> Payoff:
    answer = answer_to(request, workspace)
    entries, payoff = answer.entries, answer.payoff
    if payoff is None:
        last, hopeless = len(entries) - 1, [e.debt is None and not e.has_no_ledger for e in entries]
        if entries[last].price.street is Street.RIVER:
            raise InputError(
                "No bet follows a call on the river, so there is none to draw.", "streets", last
            )
        if any(hopeless):
            detail = "No next card is a hit for this call, so there is no debt to draw."
            raise InputError(detail, "streets", last - hopeless[::-1].index(True))
        if entries[last].has_no_ledger:
            raise InputError("Only a draw has a debt, so there is none to draw.", "streets", last)
        raise InputError("A hit loses as often as it wins, so no bet can repay.", "streets", last)
    if not payoff.largest_bet:
        if payoff.stack_left is None:
            raise InputError("With no pot and no debt there are no bets to draw.", "pot")
        raise InputError(
            "No stack is left after the last call, so there are no bets to draw.", "stack"
        )
    return payoff
