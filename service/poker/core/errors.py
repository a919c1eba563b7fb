"""Why a question has no answer, in words fit to show the person who asked it."""

Path = tuple[str | int, ...]
Warnings = tuple[tuple[str, str], ...]  # each a code and its detail

LONGEST_QUOTE = 40


class InputError(ValueError):
    """The input is at fault. `path` leads to the part to change, where that is known."""

    code = "invalid_request"

    def __init__(self, detail: str, *path: str | int) -> None:
        super().__init__(detail)
        self.detail = detail
        self.path: Path = path


class NoLegalDealError(InputError):
    code = "no_legal_deal"


class NotADrawError(InputError):
    code = "not_a_draw"


class TooExpensiveError(InputError):
    code = "too_expensive"


def shorten(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "..."


def quote(text: str) -> str:
    return f"'{shorten(text)}'"
