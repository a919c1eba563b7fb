"""A player's leaks."""

from service.api.fields.base import Fields
from service.api.plain import to_plain
from service.api.resources.hands.answering import (
    AccountsForFiles,
    Lines,
    hands_calculation,
    lines_of,
    result_line,
)
from service.api.resources.hands.review import UPLOAD, ReviewRequest, options_of
from service.api.resources.hands.schemas import schema_of
from service.review.leaks.finding import report_leaks, why_none
from service.review.reading.options import ReviewOptions
from service.review.reading.passes import Reading
from service.review.records.leak import LeakReport
from service.review.reviewing import Review

LeaksReply = type("LeaksReply", (schema_of(LeakReport), AccountsForFiles), {})


@hands_calculation("/v1/hands/leaks", ReviewRequest, LeaksReply, UPLOAD)
def find_leaks(request: Fields, reading: Reading) -> Lines:
    """Find leaks

    Sets each action in no-limit hold'em beside what professionals do with the same cards in the
    same situation, and names the gaps that chance does not explain. It takes the review's input.
    """
    whose = options_of(request).whose
    review = Review[str](reading, ReviewOptions(whose, with_results=False, with_leaks=True))
    yield from lines_of(review.hands())
    report = report_leaks(review.findings.leaks)
    warnings = {"no_player": review.findings.missing_player(whose)}
    if not report.leaks and (code := why_none(review.findings.leaks)[0]):
        warnings[code] = report.note
    yield result_line(reading, to_plain(report), **warnings)
