"""Add up a player's actions beside the reference's. The tallies of several batches merge."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from heapq import nsmallest
from operator import add

from service.histories.clock import started_at
from service.histories.settlement import Played
from service.poker.core.cards import card_name
from service.poker.core.variants import Street
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_OF_MASK
from service.poker.opponent.habits import ANSWER_OF_MOVE, Answer
from service.poker.opponent.typical import typical_policy
from service.review.leaks.comparing import Compared, LeakSpot, compare, reason_to_leave_out
from service.review.records.fixed_point import to_fixed_point
from service.review.records.leak import LeakExample, LeftOut
from service.workspace.work import MILLISECOND, Workspace

_MOST_EXAMPLES = 5
_UNUSUAL = 0.35  # an action that the reference takes more often than this is no example
_WORK_PER_HAND, _WORK_PER_STREET = MILLISECOND // 10, MILLISECOND // 2


class SpotTally:
    """Lists go by `Answer`. Chances are in fixed point."""

    def __init__(self) -> None:
        self.times, self.expected, self.variance = [0, 0, 0], [0, 0, 0], [0, 0, 0]
        self.excess = Counter[tuple[int, int]]()  # before the flop, by class of hand and answer
        # By the answer given, and the reference's likeliest.
        self.examples: defaultdict[tuple[int, int], list[LeakExample]] = defaultdict(list)

    def add(self, played: Played, compared: Compared) -> None:
        (street, _, _), action, chances = compared
        given = ANSWER_OF_MOVE[action.move]
        hand_class = int(CLASS_OF_HOLE[HOLE_OF_MASK[played.cards[action.seat]]])
        self.times[given] += 1
        for answer, chance in enumerate(chances):
            self.expected[answer] += to_fixed_point(chance)
            self.variance[answer] += to_fixed_point(chance * (1 - chance))
            if street is Street.PREFLOP:
                self.excess[hand_class, answer] += to_fixed_point((answer == given) - chance)
        if chances[given] < _UNUSUAL:
            self.examples[given, chances.index(max(chances))].append(_example(played, compared))

    def merge(self, other: "SpotTally") -> None:
        self.times = list(map(add, self.times, other.times))
        self.expected = list(map(add, self.expected, other.expected))
        self.variance = list(map(add, self.variance, other.variance))
        self.excess.update(other.excess)
        for key, examples in other.examples.items():
            self.examples[key] = _least_expected(self.examples[key] + examples)

    def examples_of(self, answer: Answer, *, is_too_often: bool) -> list[LeakExample]:
        """Return hands in which the player gave the answer, or in which the reference would."""
        place = 0 if is_too_often else 1
        kept = (examples for key, examples in self.examples.items() if key[place] == answer)
        return _least_expected(each for examples in kept for each in examples)


class LeakTallies:
    def __init__(self) -> None:
        self.spots: defaultdict[LeakSpot, SpotTally] = defaultdict(SpotTally)
        self.left_out = Counter[LeftOut]()
        self.hands = 0

    def add(self, workspace: Workspace, played: Played, seat: int) -> None:
        self.hands += 1
        if reason := reason_to_leave_out(played, seat):
            self.left_out[reason] += 1
            return
        streets = sum(seat in each.live for each in played.rounds[:-1])
        workspace.spend(_WORK_PER_HAND + _WORK_PER_STREET * streets)
        for compared in compare(played, seat, typical_policy()):
            self.spots[compared.spot].add(played, compared)

    def merge(self, other: "LeakTallies") -> None:
        for spot, tally in other.spots.items():
            self.spots[spot].merge(tally)
        self.left_out.update(other.left_out)
        self.hands += other.hands


def _example(played: Played, compared: Compared) -> LeakExample:
    hand, (_, action, chances), started = played.hand, compared, started_at(played.hand)
    return LeakExample(
        id=hand.id or "",
        file=hand.file,
        started_at=started.isoformat() if started else None,
        cards=list(map(card_name, hand.cards[played.players[action.seat]])),
        board=list(map(card_name, hand.board[: action.street.board_cards])),
        action=action.move,
        expected=chances[ANSWER_OF_MOVE[action.move]],
    )


def _least_expected(examples: Iterable[LeakExample]) -> list[LeakExample]:
    """Ties go by the hand, so the order of the files cannot matter."""
    return nsmallest(
        _MOST_EXAMPLES, examples, lambda each: (each.expected, each.id, each.file or "")
    )
