"""Set each of a player's actions beside what the reference does with the same cards."""

from collections.abc import Sequence
from typing import NamedTuple

from service.histories.hand import Post
from service.histories.settlement import Played
from service.poker.betting.situation import Move
from service.poker.core.variants import Street
from service.poker.opponent.habits import ANSWER_OF_MOVE, RAISES, Answer
from service.queries.values.options import Priced
from service.review.plays.judge import Judged, is_solved_game
from service.review.records.leak import LeftOut, SpotKind

_SHORTEST, _DEEPEST = 40, 300  # in big blinds. The reference always had 100
_BLINDS, _SEATS_SEEN = ("SB", "BB"), 6
_SLIPS = 0.005  # of each answer, so that nothing that the solver never does looks impossible
SOLVED_INSTEAD = {
    LeftOut.ANTES,
    LeftOut.HEADS_UP,
    LeftOut.EARLY_POSITION,
    LeftOut.SHORT_STACKS,
    LeftOut.DEEP_STACKS,
}


class LeakSpot(NamedTuple):
    street: Street
    kind: SpotKind
    position: str | None = None


class Compared(NamedTuple):
    spot: LeakSpot
    place: int  # among the hand's actions
    chances: Sequence[float]  # the reference's, of each `Answer`
    cost_bb: float | None  # beside the reference's mix


def reason_to_leave_out(played: Played, seat: int) -> LeftOut | None:
    """Return what this hand has that the reference never saw."""
    hand, players = played.hand, len(played.players)
    if not is_solved_game(played):
        return LeftOut.OTHER_GAME
    if not played.cards[seat]:
        return LeftOut.UNKNOWN_CARDS
    # Hands that are shown are the strong ones, played to the end. Where only some players' cards
    # are written as dealt, the room may have learnt those at the showdown.
    is_open = set(hand.dealt_to) >= set(played.players)
    if played.players[seat] != hand.hero and not is_open:
        return LeftOut.SHOWN_CARDS
    posts = [event.act for event in hand.events[: players + 2] if type(event.act) is Post]
    if Post.ANTE in posts:
        return LeftOut.ANTES
    if hand.dropped or len(posts) != len(_BLINDS) or Post.SMALL_BLIND not in posts:
        return LeftOut.EXTRA_MONEY
    if players == len(_BLINDS):
        return LeftOut.HEADS_UP
    early = played.actions[len(posts) :][: max(0, players - _SEATS_SEEN)]
    if any(each.seat == seat or each.move is not Move.FOLD for each in early):
        return LeftOut.EARLY_POSITION
    stacks = played.actions[0].stacks
    depth = min(stacks[seat], max(*stacks[:seat], *stacks[seat + 1 :])) / played.big_blind
    if depth < _SHORTEST:
        return LeftOut.SHORT_STACKS
    return LeftOut.DEEP_STACKS if depth > _DEEPEST else None


def compare(played: Played, judged: Judged) -> Compared | None:
    """The reference is the professionals, or where they have no data the solver before the flop."""
    action, priced = played.actions[judged.place], judged.priced
    if judged.typical:
        fold, call, raises = judged.typical
        can_raise = action.can_raise or action.amount > action.to_call
        chances = [fold, call, raises] if can_raise else [fold, call + raises, 0.0]
    elif priced and action.street is Street.PREFLOP and priced.options[0].frequency is not None:
        chances = [_SLIPS * bool(action.to_call), _SLIPS, _SLIPS]
        for option in priced.options:
            chances[ANSWER_OF_MOVE[option.move]] += option.frequency or 0
        chances = [each / sum(chances) for each in chances]
    else:
        return None
    cost = _cost_beside(priced, chances) / played.big_blind if priced and judged.play else None
    return Compared(_spot_of(played, judged.place), judged.place, chances, cost)


def _cost_beside(priced: Priced, chances: Sequence[float]) -> float:
    """The reference's own loss is taken off, which cancels most of the model's error.

    Where the player raised, the reference raises as much. An answer with no price is left out.
    """
    values, taken = dict[Answer, float](), priced.options[priced.taken]
    for option in sorted(priced.options, key=lambda each: each.ev):
        values[ANSWER_OF_MOVE[option.move]] = option.ev
    if taken.is_raise:
        values[RAISES] = taken.ev
    total = sum(chances[answer] for answer in values)
    return sum(chances[answer] * (ev - taken.ev) for answer, ev in values.items()) / max(0.5, total)


def _spot_of(played: Played, place: int) -> LeakSpot:
    action = played.actions[place]
    street, raises, position = action.street, action.raises, played.seating.positions[action.seat]
    if street is not Street.PREFLOP:
        if raises:
            return LeakSpot(street, SpotKind.FACING_BET if raises == 1 else SpotKind.FACING_RAISE)
        has_lead = action.raiser == action.seat
        return LeakSpot(street, SpotKind.AS_AGGRESSOR if has_lead else SpotKind.NOT_AGGRESSOR)
    if raises > 1:
        return LeakSpot(
            street, SpotKind.FACING_THREE_BET if raises == 2 else SpotKind.FACING_FOUR_BET
        )
    if raises:
        return LeakSpot(street, SpotKind.FACING_RAISE, position if position in _BLINDS else "other")
    if any(each.move is Move.CALL for each in played.actions[:place]):
        return LeakSpot(street, SpotKind.FACING_LIMP)
    return LeakSpot(street, SpotKind.FIRST_IN, position)
