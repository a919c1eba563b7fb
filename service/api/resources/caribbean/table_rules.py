"""The rules of a Caribbean Stud table, and the list of named pay tables."""

from collections.abc import Iterator, Mapping
from typing import Any

from service.api.fields.base import CATEGORIES, Fields, Input, Request, read_by_category, read_name
from service.api.fields.numbers import Amount
from service.api.replies import Json, Reply, map_of, number, text
from service.poker.caribbean.paytables import (
    DEFAULT_PAYTABLE,
    HOLDEM_PAYTABLE,
    PAYTABLES,
    Paytable,
    TableRules,
)
from service.poker.caribbean.strategies import Strategy
from service.poker.core.errors import InputError

_ODDS, _FEE = Amount("What the bet wins per unit."), "exchange_fee"


class PaytableField(Input):
    def __init__(self, description: str, named: Mapping[str, Paytable]) -> None:
        """The first of `named` is the default."""
        self._named, self._usual = named, next(iter(named))
        odds = {name: {"type": "number", "minimum": 0} for name in CATEGORIES}
        super().__init__(
            description,
            default=self._usual,
            oneOf=[
                {"type": "string", "enum": list(named)},
                {"type": "object", "properties": odds, "additionalProperties": False},
            ],
        )

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Paytable:
        if not isinstance(value, dict):
            return read_name(value, self._named)
        changes = read_by_category(value, lambda odds: float(_ODDS.read(odds, {})))
        return {**self._named[self._usual], **changes}


class TableRulesRequest(Request):
    paytable = PaytableField(
        f"A named pay table, or odds by category laid over `{DEFAULT_PAYTABLE}`.", PAYTABLES
    )
    ante = Amount("Every `*_ev`, `call_ev_floor` and `net` scales with it.", zero=False, default=1)
    max_payout = Amount("A cap on the call bet's winnings, in the same money as the ante.")

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        yield from () if _FEE in self.fields else refusal_of_fee(given)


class MayExchange(TableRulesRequest):
    exchange_fee = Amount(
        "Oasis Poker: in antes, and usually 1. For this the player may first give up one card for "
        "a new one."
    )

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        if _FEE in given and read.get("strategy", Strategy.OPTIMAL) is not Strategy.OPTIMAL:
            detail = f"`{read['strategy']}` never exchanges. Leave out the fee, or use `optimal`."
            yield InputError(detail, _FEE)


def refusal_of_fee(given: Fields) -> Iterator[InputError]:
    if _FEE in given:
        detail = "This route cannot allow for exchanges. Only Stud's call-ev, settle and game do."
        yield InputError(detail, _FEE)


def table_rules_of(request: Fields) -> TableRules:
    cap, fee = (float(request[name]) if name in request else None for name in ("max_payout", _FEE))
    return TableRules(request["paytable"], float(request["ante"]), cap, fee)


class PaytablesReply(Reply):
    default = text("The pay table used when a request names none.")
    paytables = map_of(map_of(number("Odds to 1."), "By category."), "By name.")
    holdem = map_of(number("Odds to 1."), "What the ante usually wins in Caribbean Hold'em.")


def list_paytables() -> Json:
    """Named pay tables

    What the call bet wins against a qualified dealer, by category.
    """
    return {
        "default": DEFAULT_PAYTABLE,
        "paytables": {
            name: {category.label: odds for category, odds in paytable.items()}
            for name, paytable in PAYTABLES.items()
        },
        "holdem": {category.label: odds for category, odds in HOLDEM_PAYTABLE.items()},
    }
