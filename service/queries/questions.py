"""Questions that an answer points to. The API writes each as a request."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from service.poker.core.tally import Options
from service.poker.core.variants import Rules
from service.poker.money.ledger import Price
from service.queries.solve.preflop import PreflopQuestion
from service.queries.solve.question import SolveQuestion


class CallQuestion(NamedTuple):
    """One street of delta odds. What is None is left to its default."""

    hand: Sequence[int]
    board: Sequence[int]
    price: Price
    opponents: str | Sequence[str]  # one range, or one for each opponent
    rules: Rules | None = None
    options: Options | None = None
    later_bet: Fraction | None = None
    in_position: bool = False
    count_pair_outs: bool = False


class PushFoldQuestion(NamedTuple):
    stacks: Sequence[int]  # in big blinds
    big_blind_ante: int
    hand: Sequence[int]
    seat: int
    pusher: int | None


class CaribbeanQuestion(NamedTuple):
    hand: Sequence[int]
    upcard: int
    ante: int


Question = CallQuestion | PushFoldQuestion | CaribbeanQuestion | SolveQuestion | PreflopQuestion
