"""One question of a quiz."""

from typing import NamedTuple

from service.queries.questions import Question


class Drill(NamedTuple):
    question: str
    choices: tuple[str, str]
    answer: str
    margin: float
    spot: Question
    explanation: str
