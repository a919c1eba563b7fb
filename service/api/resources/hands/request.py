"""What the routes for hands share: the ways to send them, and the account of each file."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from service.api.calculation import Upload
from service.api.fields.base import Fields, Input, Request, Text
from service.api.replies import Json, Reply, count, list_of, open_set, text
from service.histories.files import FileHands, short_name
from service.histories.hand import Skip
from service.histories.other_files import describe_binary_file
from service.histories.reading import Skipped
from service.poker.core.errors import InputError
from service.review.reading import limits
from service.review.reading.limits import COMMAND_HINT, MOST_BYTES, MOST_FILES, MOST_HANDS
from service.workspace.work import Workspace

EXAMPLE = {
    "history": """\
PokerStars Hand #7:  Hold'em No Limit ($1/$2 USD) - 2026/02/01 21:00:00 ET
Seat 1: Ada ($200 in chips)
Seat 2: Ben ($200 in chips)
Ada: posts small blind $1
Ben: posts big blind $2
*** HOLE CARDS ***
Dealt to Ada [9c 8c]
Ada: calls $1
Ben: checks
*** FLOP *** [Td 7s 2h]
Ben: bets $3
Ada: calls $3
*** TURN *** [Td 7s 2h] [6d]
Ben: bets $8
Ada: raises $16 to $24
Ben: folds
Uncalled bet ($16) returned to Ada
Ada collected $25 from pot
*** SUMMARY ***
Total pot $26 | Rake $1
"""
}


class SentFiles(list[limits.SentFile]):
    """Stands in `history` when the files came as the body, or as parts of a form."""


def upload_with(**options: str) -> Upload:
    def as_fields(files: Iterable[tuple[str | None, bytes]]) -> Json:
        return {
            "history": SentFiles(limits.SentFile(n and short_name(n), data) for n, data in files)
        }

    def hint(start: bytes) -> str:
        return describe_binary_file(start) or COMMAND_HINT

    return Upload(as_fields, MOST_BYTES, MOST_FILES, hint, options)


class History(Text):
    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        return value if isinstance(value, SentFiles) else super().read(value, siblings)


class OpenHands(Input):
    """Each is read later, so that a fault in one skips that hand alone."""

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        if not isinstance(value, list):
            raise InputError("Must be a list of Open Hand History objects.")
        return value


class HandsRequest(Request):
    history = History("The text of a hand history file.", MOST_BYTES)
    hands = OpenHands(
        "Open Hand History objects, in place of `history`.",
        type="array",
        items={"type": "object"},
        maxItems=MOST_HANDS,
    )

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        if ("history" in given) == ("hands" in given):
            yield InputError("Give `history` or `hands`, and only one of them.", "history")


def field_of_hands(request: Fields) -> str:
    if "hands" in request:
        return "hands"
    sent = request["history"]
    return "files" if isinstance(sent, SentFiles) and sent[0].name is not None else "history"


def files_of(request: Fields, workspace: Workspace) -> list[FileHands]:
    if "hands" in request:
        return limits.hands_of_objects(workspace, request["hands"])
    if isinstance(request["history"], SentFiles):
        return limits.hands_of_files(workspace, request["history"], field_of_hands(request))
    return limits.hands_of_text(workspace, request["history"])


class SkippedHand(Reply):
    id = text("Null if it could not be read.", null=True)
    file = text("The file that it is in; null if that has no name.", null=True)
    line = count("Where it starts in its file; null for an item of `hands`.", null=True)
    code = open_set(Skip, "Why it was skipped.")
    detail = text("The cause, in words.")


class FileAccount(Reply):
    name = text("As sent, or as in its archive; null for a bare body or text.", null=True)
    hands = count("Those that were read.")
    skipped = count("Those that were not.")
    problem = text("Null, or what the file did not give, and what to do next.", null=True)


class AccountsForFiles(Reply):
    skipped = list_of(SkippedHand, "Every hand that was not read, with its cause.")
    files = list_of(FileAccount, "Each file, or member of an archive.")


def account_for(files: Iterable[FileHands], skipped: Iterable[Skipped]) -> Json:
    return {
        "skipped": [each._asdict() for each in skipped],
        "files": [report.account() for report, _ in files],
    }
