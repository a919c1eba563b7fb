"""A player's leaks."""

from service.api.fields.base import Fields
from service.api.plain import to_plain
from service.api.replies import Json
from service.api.resources.hands.answering import (
    AccountsForFiles,
    hands_calculation,
    with_account,
)
from service.api.resources.hands.review import UPLOAD, ReviewRequest, options_of
from service.api.resources.hands.schemas import schema_of
from service.review.leaks.finding import report_leaks, why_none
from service.review.reading.options import ReviewOptions
from service.review.reading.passes import Reading
from service.review.records.leak import LeakReport
from service.review.reviewing import Review

LeaksReply = type("LeaksReply", (schema_of(LeakReport), AccountsForFiles), {})


def _comparing(request: Fields, reading: Reading) -> Review:
    whose, solve = options_of(request).whose, request["solve"]
    return Review(reading, ReviewOptions(whose, solve=solve, with_results=False, with_leaks=True))


@hands_calculation("/v1/hands/leaks", ReviewRequest, LeaksReply, UPLOAD, _comparing)
def find_leaks(request: Fields, review: Review) -> Json:
    """Find leaks

    Sets each action in no-limit hold'em beside what professionals do with the same cards in the
    same situation, and names the gaps that chance does not explain. With `solve`, each has its
    cost. It takes the review's input.
    """
    whose = options_of(request).whose
    report = report_leaks(review.kept.leaks)
    warnings = {"no_player": review.kept.missing_player(whose)}
    if not report.leaks and (code := why_none(review.kept.leaks)[0]):
        warnings[code] = report.note
    return with_account(review.reading, to_plain(report), **warnings)
