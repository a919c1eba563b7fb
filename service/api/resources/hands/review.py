"""Review hand histories, and chart the winnings."""

from collections import deque

from service.api.calculation import calculation
from service.api.fields.base import Choice, Fields, Flag, Items, Text
from service.api.plain import to_plain
from service.api.replies import (
    Json,
    Reply,
    count,
    list_of,
    optional,
    part,
    text,
    to_json,
)
from service.api.resources.hands.answering import (
    AccountsForFiles,
    hands_calculation,
    plain_reading,
    with_account,
)
from service.api.resources.hands.request import (
    EXAMPLE,
    HandsRequest,
    field_of_hands,
    upload_with,
)
from service.api.resources.hands.schemas import schema_of
from service.poker.core.errors import InputError
from service.review.leaks.finding import report_leaks
from service.review.reading.limits import naming_other_ways
from service.review.reading.options import Extra, ReviewOptions, Solving, Whose, most_first
from service.review.reading.passes import Reading
from service.review.records.hand import ReviewedHand
from service.review.records.leak import LeakReport
from service.review.reports.summary import CurrencySummary
from service.review.reviewing import Review
from service.web.winnings import draw_winnings
from service.workspace.work import MILLISECOND, Workspace

_LONGEST_NAME, _MOST_PLAYERS = 200, 1000
_DRAWING_WORK = 100 * MILLISECOND
UPLOAD = upload_with(
    player="string",
    owner="string",
    count_pair_outs="boolean",
    include="array",
    everyone="boolean",
    solve="string",
)


class ReviewRequest(HandsRequest):
    player = Text("The name to review. By default, each hand's hero.", _LONGEST_NAME)
    owner = Text(
        "Whose log it is, where the room does not say. Only this player gets its hidden cards.",
        _LONGEST_NAME,
    )
    count_pair_outs = Flag("Count cards that pair a hole card as outs.", default=False)
    include = Items(
        Choice(Extra, "A part to add."),
        "Parts to add. `ranges` gives decisions with their ranges, and `costly_ranges` gives the "
        "ranges only where a decision has a cost. `leaks` adds them from the same solves. In a "
        "query string, put commas between them.",
        0,
        10,
        required=False,
    )
    everyone = Flag("Judge every player whose cards are known.", default=False)
    solve = Choice(
        Solving,
        "What to price besides calls and folds: every action before the flop, or with `all` also "
        "every bet between two players. Each hand then has `plays`, and each leak a cost.",
        default=Solving.NONE.value,
    )


class SeenPlayer(Reply):
    name = text("As the room has it.")
    hands = count("Those that they were dealt into.")


class ReviewReply(AccountsForFiles):
    summary = list_of(schema_of(CurrencySummary), "One for each currency, most hands first.")
    hands = list_of(schema_of(ReviewedHand), "In the files' order.")
    players = list_of(SeenPlayer, f"Most hands first, and {_MOST_PLAYERS:,} at most.")
    leaks = optional(part(schema_of(LeakReport), "With `leaks`: as `/v1/hands/leaks` finds them."))


def _review(request: Fields, reading: Reading) -> Review:
    # Each hand becomes text at once: that takes less memory, and lets other threads have turns.
    return Review(reading, options_of(request), lambda hand: to_json(to_plain(hand)))


@hands_calculation("/v1/hands/review", ReviewRequest, ReviewReply, UPLOAD, _review)
def review_hands(request: Fields, review: Review) -> Json:
    """Review hand histories

    Each player's result and all-in value, and each call's price and verdict. With `decisions`,
    each call and fold is judged against what the opponents' betting says. Files and zip archives
    may be sent as a form, or one of them as the body, with the options in the query string.
    """
    seen = review.kept.players
    result: Json = {
        "summary": list(map(to_plain, review.summary())),
        "players": [
            {"name": name, "hands": seen[name]} for name in most_first(seen)[:_MOST_PLAYERS]
        ],
    }
    if options_of(request).with_leaks:
        result["leaks"] = to_plain(report_leaks(review.kept.leaks))
    missing = review.kept.missing_player(options_of(request).whose)
    return with_account(review.reading, result, no_player=missing)


@calculation("/v1/hands/charts/winnings", ReviewRequest, None, EXAMPLE, upload=UPLOAD)
def winnings_chart(request: Fields, workspace: Workspace) -> str:
    """Winnings chart

    The running `net` and `ev_net` of the player under review, in big blinds, in the order played.
    """
    options = ReviewOptions(options_of(request).whose, with_winnings=True)
    with naming_other_ways(field := field_of_hands(request)):
        review = Review(reading := plain_reading(request, workspace), options)
        deque(review.lines(), maxlen=0)
    if filter_at_fault := reading.filter_at_fault():
        raise InputError(filter_at_fault[1], filter_at_fault[0])
    if not reading.hands:
        raise InputError("Every hand was skipped, so there is nothing to draw.", field)
    if not review.kept.totals:
        at_fault = "owner" if review.kept.possible_owners and not options.whose.player else "player"
        raise InputError(review.kept.missing_player(options.whose) or "", at_fault)
    workspace.spend(_DRAWING_WORK)
    return draw_winnings(*review.kept.winnings.running_totals(), options.whose.player)


def options_of(request: Fields) -> ReviewOptions:
    return ReviewOptions(
        whose=Whose(*(request.get(name, "").strip() or None for name in Whose._fields)),
        count_pair_outs=request["count_pair_outs"],
        include=frozenset(request.get("include", ())),
        everyone=request["everyone"],
        solve=request["solve"],
        with_leaks=Extra.LEAKS in request.get("include", ()),
    )
