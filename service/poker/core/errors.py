"""Why a question has no answer, in words fit to show the person who asked it."""

from enum import StrEnum

Path = tuple[str | int, ...]
Warnings = tuple[tuple[str, str], ...]  # each a code and its detail

LONGEST_QUOTE = 40


class Cause(StrEnum):
    """What is wrong with one field, so that an app can word it."""

    MISSING = "missing"
    UNKNOWN_FIELD = "unknown_field"
    WRONG_TYPE = "wrong_type"
    WRONG_COUNT = "wrong_count"
    UNKNOWN_VALUE = "unknown_value"
    BAD_NUMBER = "bad_number"
    OUT_OF_RANGE = "out_of_range"
    OUT_OF_ORDER = "out_of_order"
    BAD_CARDS = "bad_cards"
    BAD_RANGE = "bad_range"
    DUPLICATE_CARD = "duplicate_card"
    PAST_ALL_IN = "past_all_in"
    CONFLICT = "conflict"  # with another field


class InputError(ValueError):
    """The input is at fault. `path` leads to the part to change, where that is known."""

    code = "invalid_request"

    def __init__(self, detail: str, *path: str | int, cause: Cause | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.path: Path = path
        self.cause = cause

    def at(self, *path: str | int) -> "InputError":
        """Return the same fault, pointed at another field."""
        return type(self)(self.detail, *path, cause=self.cause)


class NoLegalDealError(InputError):
    code = "no_legal_deal"


class NotADrawError(InputError):
    code = "not_a_draw"


class NeedsOpponentError(InputError):
    code = "needs_opponent"


class TooExpensiveError(InputError):
    code = "too_expensive"


def shorten(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


def quote(text: str) -> str:
    return f"'{shorten(text)}'"
