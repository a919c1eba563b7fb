"""Review hand histories, and chart the winnings."""

from collections.abc import Iterator, Mapping
from typing import Any

from service.api.calculation import Upload, calculation
from service.api.fields.base import Fields, Flag, Input, Request, Text
from service.api.replies import Json, warnings_from
from service.api.resources.hands.replies import ReviewReply
from service.histories.files import decode, plain_lines
from service.histories.reading import find_hands, from_object
from service.poker.core.errors import InputError
from service.queries.review import (
    COMMAND_HINT,
    MOST_HANDS,
    Review,
    ReviewOptions,
    nobody_reviewed,
    review_all,
)
from service.queries.review_summary import Summary, Winnings, sums_of
from service.web.winnings import draw_winnings
from service.workspace.work import MILLISECOND, Workspace

_MOST_BYTES, _LONGEST_NAME = 8 << 20, 200
_WORK_PER_CHARACTER, _DRAWING_WORK = 100, 100 * MILLISECOND
_UPLOAD = Upload(
    "history",
    decode,
    _MOST_BYTES,
    COMMAND_HINT,
    options={"player": "string", "count_pair_outs": "boolean"},
)
_EXAMPLE = {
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


class OpenHands(Input):
    """Each is read later, so that a fault in one skips that hand alone."""

    def read(self, value: Any, siblings: Mapping[str, Any]) -> Any:
        if not isinstance(value, list):
            raise InputError("Must be a list of Open Hand History objects.")
        return value


class ReviewRequest(Request):
    history = Text("The text of a hand history file.", _MOST_BYTES)
    hands = OpenHands(
        "Open Hand History objects, in place of `history`.",
        type="array",
        items={"type": "object"},
        maxItems=MOST_HANDS,
    )
    player = Text("The name to review. By default, each hand's hero.", _LONGEST_NAME)
    count_pair_outs = Flag("Count cards that pair a hole card as outs.", default=False)

    def faults(self, read: Fields, given: Fields) -> Iterator[InputError]:
        if ("history" in given) == ("hands" in given):
            yield InputError("Give `history` or `hands`, and only one of them.", "history")


@calculation("/v1/hands/review", ReviewRequest, ReviewReply, _EXAMPLE, upload=_UPLOAD)
def review_hands(request: Fields, workspace: Workspace) -> Json:
    """Review hand histories

    Each player's result and all-in value, each call's price and verdict, and whether the draws paid
    their debts. The file's own bytes may be the body, with the options in the query string.
    """
    review, summary = _review(request, workspace), Summary()
    for sums in filter(None, map(sums_of, review.hands)):
        summary.add(sums)
    totals = summary.by_currency()
    nobody = (
        [("no_player", nobody_reviewed(_options(request)))] if review.hands and not totals else []
    )
    return {
        "summary": totals,
        "hands": review.hands,
        "skipped": review.skipped,
        "warnings": warnings_from(nobody),
    }


@calculation("/v1/hands/charts/winnings", ReviewRequest, None, _EXAMPLE, upload=_UPLOAD)
def winnings_chart(request: Fields, workspace: Workspace) -> str:
    """Winnings chart

    The running `net` and `ev_net` of the player under review, in big blinds.
    """
    review, winnings, options = _review(request, workspace), Winnings(), _options(request)
    for sums in filter(None, map(sums_of, review.hands)):
        winnings.add(sums)
    if not review.hands:
        raise InputError(
            "Every hand was skipped, so there is nothing to draw.",
            "hands" if "hands" in request else "history",
        )
    if len(winnings.net) == 1:
        raise InputError(nobody_reviewed(options), "player")
    workspace.spend(_DRAWING_WORK)
    return draw_winnings(winnings.net, winnings.ev_net, options.player)


def _options(request: Fields) -> ReviewOptions:
    return ReviewOptions(request.get("player", "").strip() or None, request["count_pair_outs"])


def _review(request: Fields, workspace: Workspace) -> Review:
    if "hands" in request:
        return review_all(workspace, map(from_object, request["hands"]), _options(request), "hands")
    workspace.spend(_WORK_PER_CHARACTER * len(request["history"]))
    return review_all(
        workspace, find_hands(plain_lines(request["history"])), _options(request), "history"
    )
