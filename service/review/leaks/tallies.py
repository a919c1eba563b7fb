"""Add up a player's actions beside the reference's. The tallies of several batches merge."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from heapq import nsmallest
from operator import add

from service.histories.clock import started_at
from service.histories.settlement import Played
from service.poker.betting.situation import Move
from service.poker.core.cards import card_name
from service.poker.core.variants import Street
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_OF_MASK
from service.poker.opponent.habits import ANSWER_OF_MOVE, Answer
from service.review.leaks.comparing import Compared, LeakSpot
from service.review.plays.judge import line_before
from service.review.records.fixed_point import to_fixed_point
from service.review.records.leak import LeakExample, LeftOut

_MOST_EXAMPLES = 5
_UNUSUAL = 0.35  # an action that the reference takes more often than this is no example


@dataclass
class SpotTally:
    """Lists go by `Answer`. Chances and costs are in fixed point."""

    times: list[int] = field(default_factory=lambda: [0, 0, 0])
    expected: list[int] = field(default_factory=lambda: [0, 0, 0])
    variance: list[int] = field(default_factory=lambda: [0, 0, 0])
    costs: list[int] = field(default_factory=lambda: [0, 0, 0])  # how many, their sum and squares
    # Before the flop, by class of hand and answer.
    excess: Counter[tuple[int, int]] = field(default_factory=Counter)
    # By the answer given, and the reference's likeliest.
    examples: dict[tuple[int, int], list[LeakExample]] = field(default_factory=dict)

    def add(self, played: Played, compared: Compared) -> None:
        (street, _, _), place, chances, cost = compared
        action = played.actions[place]
        given = int(ANSWER_OF_MOVE[action.move])
        hand_class = int(CLASS_OF_HOLE[HOLE_OF_MASK[played.cards[action.seat]]])
        self.times[given] += 1
        for answer, chance in enumerate(chances):
            self.expected[answer] += to_fixed_point(chance)
            self.variance[answer] += to_fixed_point(chance * (1 - chance))
            if street is Street.PREFLOP:
                self.excess[hand_class, answer] += to_fixed_point((answer == given) - chance)
        if cost is not None:
            self.costs = list(
                map(add, self.costs, (1, to_fixed_point(cost), to_fixed_point(cost**2)))
            )
        if chances[given] < _UNUSUAL:
            likeliest = chances.index(max(chances))
            self.examples.setdefault((given, likeliest), []).append(
                _example(played, compared, likeliest)
            )

    def merge(self, other: "SpotTally") -> None:
        self.costs = list(map(add, self.costs, other.costs))
        self.times = list(map(add, self.times, other.times))
        self.expected = list(map(add, self.expected, other.expected))
        self.variance = list(map(add, self.variance, other.variance))
        self.excess.update(other.excess)
        for key, examples in other.examples.items():
            self.examples[key] = _most_telling(self.examples.get(key, []) + examples)

    def examples_of(self, answer: Answer, *, is_too_often: bool) -> list[LeakExample]:
        """Return hands in which the player gave the answer, or in which the reference would."""
        place = 0 if is_too_often else 1
        kept = (examples for key, examples in self.examples.items() if key[place] == answer)
        return _most_telling(each for examples in kept for each in examples)


@dataclass
class LeakTallies:
    spots: defaultdict[LeakSpot, SpotTally] = field(default_factory=lambda: defaultdict(SpotTally))
    left_out: Counter[LeftOut] = field(default_factory=Counter)
    hands: int = 0

    def add(self, played: Played, compared: Sequence[Compared], reason: LeftOut | None) -> None:
        """`reason` is why the professionals cannot speak for the hand."""
        self.hands += 1
        if reason and not compared:
            self.left_out[reason] += 1
        for each in compared:
            self.spots[each.spot].add(played, each)

    def merge(self, other: "LeakTallies") -> None:
        for spot, tally in other.spots.items():
            self.spots[spot].merge(tally)
        self.left_out.update(other.left_out)
        self.hands += other.hands


def _example(played: Played, compared: Compared, likeliest: int) -> LeakExample:
    hand, (_, place, chances, cost), started = played.hand, compared, started_at(played.hand)
    action = played.actions[place]
    moves = (
        Move.FOLD,
        Move.CALL if action.to_call else Move.CHECK,
        Move.RAISE if action.bet else Move.BET,
    )
    return LeakExample(
        id=hand.id or "",
        file=hand.file,
        started_at=started.isoformat() if started else None,
        cards=list(map(card_name, hand.cards[played.players[action.seat]])),
        board=list(map(card_name, hand.board[: action.street.board_cards])),
        action=action.move,
        expected=chances[ANSWER_OF_MOVE[action.move]],
        line=line_before(played, place),
        instead=moves[likeliest],
        cost_bb=cost,
    )


def _most_telling(examples: Iterable[LeakExample]) -> list[LeakExample]:
    """Ties go by the hand, so the order of the files cannot matter."""
    return nsmallest(
        _MOST_EXAMPLES,
        examples,
        lambda each: (-(each.cost_bb or 0), each.expected, each.id, each.file or ""),
    )
