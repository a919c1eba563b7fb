"""Quiz questions for a trainer."""

from marshmallow import fields

from service.api.calculation import calculation
from service.api.fields.base import Choice, Fields, Flag, Request
from service.api.fields.numbers import Whole, new_seed
from service.api.questions import request_for
from service.api.replies import Json, Reply, count, list_of, map_of, number, part, text
from service.queries.drills.quiz import DrillKind, deal_drills
from service.workspace.work import Workspace


class DrillsRequest(Request):
    kind = Choice(DrillKind, "What to ask about.", required=True)
    seed = Whole(
        "It gives the same spots in every release, but for `implied_odds`, whose answers "
        "rest on an estimate. By default a new one.",
        0,
        2**63 - 1,
    )
    count = Whole("How many. A larger count only adds to a seed's spots.", 1, 50, default=1)
    close = Flag("Only spots that are easy to get wrong.", default=False)


class DrillRequest(Reply):
    path = text("The route that explains the answer.")
    body = map_of(fields.Raw(allow_none=True), "The spot, as that route takes it.")


class DrillSchema(Reply):
    question = text("In words, for a learner.")
    choices = list_of(text("A choice."), "The two plays.")
    answer = text("The better one.")
    margin = number("What the other costs, in the question's own money or big blinds.")
    explanation = text("Why, in two or three sentences.")
    request = part(DrillRequest, "Where to find out why.")


class DrillsReply(Reply):
    seed = count("The seed that was used.")
    drills = list_of(DrillSchema, "The questions.")


@calculation("/v1/drills", DrillsRequest, DrillsReply, {"kind": "draw", "seed": 7, "close": True})
def drills(request: Fields, workspace: Workspace) -> Json:
    """Drills

    Spots that come up at a table, each with its answer and the request that explains it. Either
    answer is right about half of the time.
    """
    seed = request.get("seed", new_seed())
    dealt = deal_drills(workspace, request["kind"], seed, request["count"], close=request["close"])
    return {
        "seed": seed,
        "drills": [
            {
                "question": drill.question,
                "choices": drill.choices,
                "answer": drill.answer,
                "margin": drill.margin,
                "explanation": drill.explanation,
                "request": request_for(drill.spot),
            }
            for drill in dealt
        ],
    }
