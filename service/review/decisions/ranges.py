"""What each opponent may hold, as one player could work it out during a hand."""

from collections.abc import Collection, Iterator
from itertools import chain

from service.histories.positions import rotated
from service.histories.settlement import Played
from service.poker.betting.situation import Action, Move
from service.poker.core.arrays import Array, Floats
from service.poker.core.cards import mask_of
from service.poker.core.holding import Holding
from service.poker.core.spots import Hands
from service.poker.core.variants import Street
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_OF_MASK
from service.poker.holdem.labels import Label, label_shares
from service.poker.holdem.ranges.model import Range
from service.poker.opponent.moments import Moment, moments_of
from service.poker.opponent.policy import Policy
from service.poker.opponent.reads import Reads, View, as_seen_by
from service.poker.solvers.push_fold.equilibrium import DEEPEST_PUSH, read_first_seat, work_to_read
from service.poker.solvers.push_fold.short_table import ShortTable
from service.queries.engines import engine_for
from service.review.decisions.observed_habits import ObservedHabits, can_be_read
from service.review.records.decision import RangeBasis

_LABELS = [label.label for label in Label]


class Reader:
    """Reads for one seat in one hand. Ask in the order of the actions."""

    def __init__(self, played: Played, seat: int, habits: ObservedHabits, policy: Policy) -> None:
        self._played, self._seat, self._habits, self._policy = played, seat, habits, policy
        self._reads: Reads | None = None
        self._moments: Iterator[tuple[Moment, Action]] = iter(())
        self._last: list[tuple[Moment, Action]] = []  # last asked about, and yet to be observed
        self._view: View | None = None  # of that one, if it was worked out
        self._own_moments = moments_in(played, [seat])
        self._as_street_began: dict[Street, Array] = {}

    def ranges_at(self, place: int, holding: Holding) -> tuple[RangeBasis, dict[int, Hands]]:
        """Return a range for each opponent who is still in, just before the action at `place`."""
        hand, action = self._played.hand, self._played.actions[place]
        opponents = [seat for seat in action.live if seat != self._seat]
        if not can_be_read(hand):
            anyone = engine_for(hand.rules).read_player("random", hand.rules)
            return RangeBasis.RANDOM, dict.fromkeys(opponents, anyone)
        solved = _equilibrium(self._played, place)
        weights = self._reads_at(place).weights
        return RangeBasis.EQUILIBRIUM if solved else RangeBasis.READ, {
            seat: as_seen_by(holding, solved.get(seat, weights[seat])) for seat in opponents
        }

    def weights_as_street_began(self, place: int) -> Array:
        """Return [seat, hole], as the table saw them. The action is after the flop."""
        self._reads_at(place)
        return self._as_street_began[self._played.actions[place].street]

    def typical_chances(self, place: int) -> list[float]:
        """Return those of each `Answer` to the player's own turn, with the cards that they held."""
        played, hole = self._played, HOLE_OF_MASK[self._played.cards[self._seat]]
        action, chances = played.actions[place], list[float]()
        if action.street is Street.PREFLOP:  # which needs no ranges
            moment = next(moment for moment, done in self._own_moments if done is action)
            chances += (
                Reads(self._policy, {}, seats=0)
                .view_of(moment)
                .chances[:, CLASS_OF_HOLE[hole]]
                .tolist()
            )
        else:
            view = self._reads_at(place).view_of(self._last[0][0])
            self._view, chances = view, view.chances[:, hole].tolist()
        return chances

    def _reads_at(self, place: int) -> Reads:
        """The player's own range is read too: it is what the opponents are playing against."""
        played, action = self._played, self._played.actions[place]
        if self._reads is None:
            seats = action.live if action.street is Street.PREFLOP else played.rounds[0].live
            leanings = {
                seat: self._habits.leanings_of(played, seat, self._seat, self._policy.rates)
                for seat in seats
                if seat != self._seat
            }
            self._reads = Reads(self._policy, leanings, seats=len(played.players))
            self._moments = moments_in(played, seats)
        for moment, done in chain(self._last, self._moments):
            if moment.board and done.street not in self._as_street_began:
                self._as_street_began[done.street] = self._reads.weights.copy()
            if done is action:
                self._last = [(moment, done)]
                break
            self._reads.observe(moment, done, self._view)
            self._view = None
        return self._reads


def moments_in(played: Played, seats: Collection[int]) -> Iterator[tuple[Moment, Action]]:
    return moments_of(seats, played.actions, tuple(played.hand.board), played.big_blind)


def made_shares(played: Played, street: Street, hands: Hands, own: int) -> dict[str, float] | None:
    """Return each label's share of a range; None before the flop, and in Omaha."""
    if street is Street.PREFLOP or not isinstance(hands, Range):
        return None
    board = mask_of(played.hand.board[: street.board_cards])
    shares = label_shares(hands.without(own | board), board, played.hand.rules)
    return dict(zip(_LABELS, shares.tolist(), strict=True))


def work_to_solve_push(played: Played, place: int) -> int:
    push = _short_push(played, place) if can_be_read(played.hand) else None
    return work_to_read(len(push.live)) if push else 0


def _short_push(played: Played, place: int) -> Action | None:
    """Return the first entry into the pot, if it is a short all-in that this action faces."""
    push = next(iter(_entries(played, place)), None)
    if played.actions[place].street is not Street.PREFLOP or not push:
        return None
    deepest = max(push.stacks[seat] for seat in push.live if seat != push.seat)
    stake = min(push.stacks[push.seat], deepest + push.bet)
    is_all_in = push.amount >= min(push.stacks[push.seat], deepest)
    is_short = stake <= DEEPEST_PUSH * played.big_blind
    return push if push.move is Move.RAISE and is_all_in and is_short else None


def _entries(played: Played, place: int) -> list[Action]:
    return [each for each in played.actions[:place] if each.move not in (Move.POST, Move.FOLD)]


def _equilibrium(played: Played, place: int) -> dict[int, Floats]:
    """Return the weights of a short first all-in and of its callers, or nothing without one."""
    if not (push := _short_push(played, place)):
        return {}
    seats = [seat for seat in rotated(played.seating.order, push.seat) if seat in push.live]
    has_small_blind = played.seating.positions[seats[-2]] == "SB"
    small, big = push.bet / 2 * has_small_blind, push.bet
    dead = max(0, push.pot - small - big)  # as if the big blind had posted every ante
    stacks = [float(push.stacks[seat]) for seat in seats]
    stacks[-2:] = stacks[-2] + small, stacks[-1] + big + dead
    strategy = read_first_seat(ShortTable(tuple(stacks), small, big, big_blind_ante=dead))
    return {
        each.seat: strategy[seats.index(each.seat)][CLASS_OF_HOLE]
        for each in _entries(played, place)
    }
