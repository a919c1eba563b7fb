"""Prize equity by the Independent Chip Model."""

from collections.abc import Iterator

from marshmallow import fields

from service.api.calculation import calculation
from service.api.fields.base import Fields, Items, Request
from service.api.fields.numbers import Amount, Whole
from service.api.fields.payouts import LARGEST_FIELD, payout_faults, payouts_field
from service.api.replies import Json, Reply, list_of, number, part
from service.poker.core.errors import Cause, InputError
from service.queries.icm import Shove, find_prize_equities, price_call
from service.workspace.work import Workspace


class IcmAllInRequest(Request):
    caller = Whole("A place in `stacks`, from 0.", 0, LARGEST_FIELD - 1, required=True)
    raiser = Whole("Another place in `stacks`.", 0, LARGEST_FIELD - 1, required=True)
    caller_invested = Amount("What the caller has in already, such as a blind.", default=0)
    dead_money = Amount("Chips in the pot that are in no stack.", default=0)


class IcmRequest(Request):
    stacks = Items(Amount("Chips.", zero=False), "Every player left.", 2, LARGEST_FIELD)
    payouts = payouts_field()
    all_in = fields.Nested(
        IcmAllInRequest,
        metadata={"description": "A call to price. Both stacks include what they have put in."},
    )

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from payout_faults(read)
        if "stacks" in read and "all_in" in read:
            yield from _shove_faults(read["stacks"], read["all_in"])


def _shove_faults(stacks: list[float], shove: Fields) -> Iterator[InputError]:
    seats = {name: shove[name] for name in ("caller", "raiser") if name in shove}
    absent = [name for name, seat in seats.items() if seat >= len(stacks)]
    for name in absent:
        yield InputError(
            f"Must be a place in `stacks`: 0 to {len(stacks) - 1}.",
            "all_in",
            name,
            cause=Cause.OUT_OF_RANGE,
        )
    if absent or len(seats) < 2:
        return
    if shove["caller"] == shove["raiser"]:
        yield InputError("Must be another player than the caller.", "all_in", "raiser")
    elif shove.get("caller_invested", 0) >= min(stacks[seat] for seat in seats.values()):
        yield InputError(
            "Must be below both players' stacks, or nothing is left to call.",
            "all_in",
            "caller_invested",
        )


class IcmPlayer(Reply):
    chip_share = number("Of all the stacks.")
    equity = number("In the payouts' money.")


class IcmCall(Reply):
    equity_if_fold = number("The caller's, in the payouts' money.")
    equity_if_win = number("After calling and winning.")
    equity_if_lose = number("After calling and losing.")
    required_equity = number(
        "The chance to win that a call needs; null if winning and losing pay the same.", null=True
    )
    chip_required_equity = number("The same if chips were money.")
    risk_premium = number("`required_equity` less `chip_required_equity`.", null=True)


class IcmReply(Reply):
    players = list_of(IcmPlayer, "In the request's order.")
    all_in = part(IcmCall, "Null unless it was asked for.", null=True)


_EXAMPLE = {
    "stacks": [4000, 3000, 2000, 1000],
    "payouts": [50, 30, 20],
    "all_in": {"caller": 1, "raiser": 0, "caller_invested": 400, "dead_money": 200},
}


@calculation("/v1/tournament/icm", IcmRequest, IcmReply, _EXAMPLE, cached=True)
def icm(request: Fields, workspace: Workspace) -> Json:
    """Prize equity (ICM)

    What each stack is worth by the Malmuth-Harville model, to 1e-9 of the prize pool, and the
    equity that an all-in call needs. It is never sampled.
    """
    stacks, payouts, chips = request["stacks"], request["payouts"], sum(request["stacks"])
    equities, shove = find_prize_equities(workspace, stacks, payouts), request.get("all_in")
    return {
        "players": [
            {"chip_share": stack / chips, "equity": equity}
            for stack, equity in zip(stacks, equities, strict=True)
        ],
        "all_in": shove and price_call(workspace, stacks, payouts, Shove(**shove))._asdict(),
    }
