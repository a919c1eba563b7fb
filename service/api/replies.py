"""Build replies, and describe them for the specification.

Views return plain dicts, since dumping through a schema would cost more than most answers do.
The tests hold every reply to its schema.
"""

import json
from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction
from typing import Any

import orjson
from marshmallow import INCLUDE, Schema, fields

from service.poker.core.errors import Cause
from service.poker.core.tally import Method
from service.poker.core.variants import Game, Rules

Json = dict[str, Any]

LARGEST_EXACT_COUNT = 2**53
KNOWN_VALUES = "x-extensible-enum"

# Fractions become doubles only here, on the way out.
to_json = json.JSONEncoder(
    separators=(",", ":"), allow_nan=False, check_circular=False, default=float
).encode


def tables_to_json(reply: Json) -> str:
    """For a reply with NumPy's numbers. Python's own JSON would take as long as a river's solve."""
    return orjson.dumps(reply, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def chance(hits: Fraction | float, total: Fraction | float, is_count: bool = True) -> Json:
    is_count = is_count and total <= LARGEST_EXACT_COUNT
    hits = min(hits, total)  # sums of huge weights can round a hair past their total
    return {
        "probability": hits / total,
        "odds_against": (total - hits) / hits if hits else None,
        "ways": int(hits) if is_count else None,
        "total": int(total) if is_count else None,
    }


def game_reply(rules: Rules, warnings: Iterable[tuple[str, str]]) -> Json:
    """The fields of a `GameReply`."""
    return {"game": rules.game, "ranking": _ranking_of(rules), "warnings": warnings_from(warnings)}


def method_of(std_errors: Iterable[float]) -> Method:
    return Method.SAMPLED if any(std_errors) else Method.EXACT


def _ranking_of(rules: Rules) -> Json | None:
    if rules.game is not Game.SHORT_DECK:
        return None
    return {
        "flush_beats_full_house": rules.flush_beats_full_house,
        "trips_beat_straight": rules.trips_beat_straight,
    }


def warnings_from(found: Iterable[tuple[str, str]]) -> list[Json]:
    return [{"code": code, "detail": detail} for code, detail in dict.fromkeys(found)]


class Reply(Schema):
    class Meta:
        unknown = INCLUDE


def _described(description: str, null: bool, **keywords: Any) -> dict[str, Any]:
    return {
        "required": True,
        "allow_none": null,
        "metadata": {"description": description, **keywords},
    }


def number(description: str, *, null: bool = False) -> fields.Float:
    return fields.Float(**_described(description, null, format="double"))


def count(description: str, *, null: bool = False) -> fields.Integer:
    return fields.Integer(**_described(description, null, format="int64"))


def flag(description: str, *, null: bool = False) -> fields.Boolean:
    return fields.Boolean(**_described(description, null))


def text(description: str, *, null: bool = False) -> fields.String:
    return fields.String(**_described(description, null))


def one_of(names: Iterable[str | StrEnum], description: str) -> fields.String:
    """For a set that can never grow."""
    return fields.String(**_described(description, False, enum=[str(name) for name in names]))


def open_set(
    names: Iterable[str | StrEnum], description: str, *, null: bool = False
) -> fields.String:
    """For a set that may grow. It has no `enum`, on which generated clients would crash."""
    known = [str(name) for name in names]
    listed = f"{description} Today: {', '.join(f'`{name}`' for name in known)}."
    return fields.String(**_described(listed, null, **{KNOWN_VALUES: known}))


def part(schema: type[Schema], description: str, *, null: bool = False) -> fields.Nested:
    return fields.Nested(schema, **_described(description, null))


def _field_for(item: type[Schema] | fields.Field[Any]) -> fields.Field[Any]:
    return item if isinstance(item, fields.Field) else fields.Nested(item)


def list_of(
    item: type[Schema] | fields.Field[Any], description: str, *, null: bool = False
) -> fields.List[Any]:
    return fields.List(_field_for(item), **_described(description, null))


def map_of(
    item: type[Schema] | fields.Field[Any], description: str, *, null: bool = False
) -> fields.Dict:
    return fields.Dict(fields.String(), _field_for(item), **_described(description, null))


def cards(description: str, *, null: bool = False) -> fields.List[Any]:
    return list_of(fields.String(), description, null=null)


def optional(field: fields.Field[Any]) -> fields.Field[Any]:
    """For a field that is left out unless the request calls for it."""
    field.required = False
    return field


class ChanceSchema(Reply):
    probability = number("From 0 to 1.")
    odds_against = number("Misses per hit; null at probability 0.", null=True)
    ways = count("Exact and unreduced; null where the figure is not a count.", null=True)
    total = count("What `ways` is out of; null with it, and above 2^53.", null=True)


class WarningSchema(Reply):
    code = text("A stable name.")
    detail = text("The warning, in words.")


class ExplainingRequest(Reply):
    path = text("The route.")
    body = map_of(fields.Raw(allow_none=True), "What to post to it.")


class RankingSchema(Reply):
    flush_beats_full_house = flag("Whether a flush outranks a full house.")
    trips_beat_straight = flag("Whether three of a kind outranks a straight.")


class GameReply(Reply):
    game = open_set(Game, "The game asked about.")
    ranking = part(RankingSchema, "Short deck's order of hands; null in other games.", null=True)
    warnings = list_of(WarningSchema, "What to know before relying on the answer.")


def a_method() -> fields.String:
    return open_set([Method.EXACT, Method.SAMPLED], "How the answer was found.")


def a_chance(description: str) -> fields.Nested:
    return part(ChanceSchema, description)


def equivalence_class() -> fields.String:
    return text(
        "The same for requests that differ only by a renaming of suits or the order of cards."
    )


class FieldErrorSchema(Reply):
    pointer = text("A JSON Pointer to the field in the request.")
    code = open_set(
        [
            *Cause,
            "not_a_draw",
            "needs_opponent",
            "no_legal_deal",
            "too_expensive",
            "too_large",
            "unknown_format",
        ],
        "The kind of fault.",
    )
    detail = text("What is wrong with it.")


class ProblemSchema(Reply):
    type = text("Always `about:blank`: branch on `code`.")
    title = text("The name of the HTTP status.")
    status = count("The HTTP status.")
    detail = text("What went wrong, in words.")
    code = text("A stable name for the error.")
    errors = optional(list_of(FieldErrorSchema, "With 422: every field that is wrong."))
