"""Which engine serves a game."""

from collections.abc import Callable
from typing import Any, NamedTuple

from service.poker.core.contest import Contest
from service.poker.core.holding import Holding
from service.poker.core.spots import CanonicalSpot, Hands, Table
from service.poker.core.tally import Budget, Options, Plan
from service.poker.core.variants import Rules
from service.poker.holdem import contest as holdem_contest
from service.poker.holdem.equity import planning as holdem_planning
from service.poker.holdem.equity import spot as holdem_spot
from service.poker.holdem.holding import HoldemHolding
from service.poker.holdem.ranges.model import Range
from service.poker.holdem.ranges.reader import read_player
from service.poker.holdem.ranges.writer import write_range
from service.poker.omaha import patterns
from service.poker.omaha import planning as omaha_planning
from service.poker.omaha import spot as omaha_spot
from service.poker.omaha.holding import OmahaHolding
from service.poker.omaha.ranges import OmahaRange
from service.poker.omaha.writer import write_patterns


class Engine(NamedTuple):
    """Each has its own kind of `Hands` and of spot, which only it looks into."""

    read_player: Callable[[str, Rules], Hands]
    work_per_character: int  # of reading a player
    named: Callable[[int], Hands]
    holding: type[Holding]
    canonical_spot: Callable[[Table[Any], int], CanonicalSpot[Any]]
    planning_work: Callable[[Any], int]
    make_plan: Callable[[Any, Options, Budget], Plan]
    contest_planning_work: Callable[[Any], int]
    make_contest: Callable[[Any, int, int, Options, Budget], Contest]


_HOLDEM = Engine(
    read_player=lambda text, rules: read_player(text, rules.game),
    work_per_character=1_000,
    named=Range.of_hand,
    holding=HoldemHolding,
    canonical_spot=holdem_spot.canonical_spot,
    planning_work=holdem_planning.planning_work,
    make_plan=holdem_planning.make_plan,
    contest_planning_work=holdem_contest.planning_work,
    make_contest=holdem_contest.make_contest,
)


_OMAHA = Engine(
    read_player=patterns.read_player,
    work_per_character=12_000,
    named=OmahaRange.of_hand,
    holding=OmahaHolding,
    canonical_spot=omaha_spot.canonical_spot,
    planning_work=omaha_planning.planning_work,
    make_plan=omaha_planning.make_plan,
    contest_planning_work=omaha_planning.planning_work,
    make_contest=omaha_planning.make_contest,
)


def engine_for(rules: Rules) -> Engine:
    return _OMAHA if rules.game.is_omaha else _HOLDEM


def written_range(hands: Hands, rules: Rules) -> str:
    if isinstance(hands, Range):
        return write_range(hands, rules.game)
    assert isinstance(hands, OmahaRange)
    return write_patterns(hands)
