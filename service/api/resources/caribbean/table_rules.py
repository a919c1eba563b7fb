"""The rules of a Caribbean Stud table, and the list of named pay tables."""

from collections.abc import Mapping
from typing import Any

from service.api.fields.base import CATEGORIES, Fields, Input, Request, read_by_category, read_name
from service.api.fields.numbers import Amount
from service.api.replies import Json, Reply, map_of, number, text
from service.poker.caribbean.paytables import DEFAULT_PAYTABLE, PAYTABLES, Paytable, TableRules

_ODDS = Amount("What the call bet wins per unit.")


class PaytableField(Input):
    def __init__(self) -> None:
        odds = {name: {"type": "number", "minimum": 0} for name in CATEGORIES}
        super().__init__(
            f"A named pay table, or odds by category laid over `{DEFAULT_PAYTABLE}`.",
            default=DEFAULT_PAYTABLE,
            oneOf=[
                {"type": "string", "enum": list(PAYTABLES)},
                {"type": "object", "properties": odds, "additionalProperties": False},
            ],
        )

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Paytable:
        if not isinstance(value, dict):
            return read_name(value, PAYTABLES)
        changes = read_by_category(value, lambda odds: float(_ODDS.read(odds, {})))
        return {**PAYTABLES[DEFAULT_PAYTABLE], **changes}


class TableRulesRequest(Request):
    paytable = PaytableField()
    ante = Amount("Every `*_ev`, `call_ev_floor` and `net` scales with it.", zero=False, default=1)
    max_payout = Amount("A cap on the call bet's winnings, in the same money as the ante.")


def table_rules_of(request: Fields) -> TableRules:
    cap = float(request["max_payout"]) if "max_payout" in request else None
    return TableRules(request["paytable"], float(request["ante"]), cap)


class PaytablesReply(Reply):
    default = text("The pay table used when a request names none.")
    paytables = map_of(map_of(number("Odds to 1."), "By category."), "By name.")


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
    }
