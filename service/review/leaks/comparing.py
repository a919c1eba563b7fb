"""Set each of a player's actions beside what the reference does with the same cards."""

from collections.abc import Iterator
from typing import NamedTuple

from service.histories.hand import Limit, Post
from service.histories.settlement import Played
from service.poker.betting.situation import Action, Move
from service.poker.core.variants import Game, Street
from service.poker.holdem.holes import CLASS_OF_HOLE, HOLE_OF_MASK
from service.poker.opponent.choices import SEATS_SEEN, SMALL_RAISE
from service.poker.opponent.policy import Policy
from service.poker.opponent.reads import Reads
from service.review.decisions.ranges import choices_in
from service.review.records.leak import LeftOut, SpotKind

_SHORTEST, _DEEPEST = 40, 300  # in big blinds. The reference always had 100
_BLINDS = "SB", "BB"


class LeakSpot(NamedTuple):
    street: Street
    kind: SpotKind
    position: str | None = None


class Compared(NamedTuple):
    spot: LeakSpot
    action: Action
    chances: tuple[float, float, float]  # the reference's, of each `Answer`


def reason_to_leave_out(played: Played, seat: int) -> LeftOut | None:
    """Return what this hand has that the reference never saw."""
    hand, players = played.hand, len(played.players)
    if hand.rules.game is not Game.HOLDEM or hand.limit not in (Limit.NO_LIMIT, None):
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
    early = played.actions[len(posts) :][: max(0, players - SEATS_SEEN)]
    if any(each.seat == seat or each.move is not Move.FOLD for each in early):
        return LeftOut.EARLY_POSITION
    stacks = played.actions[0].stacks
    depth = min(stacks[seat], max(*stacks[:seat], *stacks[seat + 1 :])) / played.big_blind
    if depth < _SHORTEST:
        return LeftOut.SHORT_STACKS
    return LeftOut.DEEP_STACKS if depth > _DEEPEST else None


def compare(played: Played, seat: int, policy: Policy) -> Iterator[Compared]:
    """The reference reads its opponents as typical players, so no other hand bears on this one."""
    own = [each for each in played.actions if each.seat == seat and each.move is not Move.POST]
    if not own:
        return
    reads, hole = Reads(policy, {}, seats=len(played.players)), HOLE_OF_MASK[played.cards[seat]]
    has_flop = own[-1].street is not Street.PREFLOP  # only then do the ranges matter
    for choice in choices_in(played, played.rounds[0].live if has_flop else [seat]):
        view, action = reads.view_of(choice), choice.action
        if action.seat == seat:
            moves = view.chances[:, hole if choice.board else CLASS_OF_HOLE[hole]].tolist()
            (fold, call), raises = moves[:SMALL_RAISE], sum(moves[SMALL_RAISE:])
            can_raise = action.can_raise or action.amount > action.to_call
            chances = (fold, call, raises) if can_raise else (fold, call + raises, 0.0)
            yield Compared(_spot_of(played, action), action, chances)
            if action is own[-1]:
                return
        if has_flop:
            reads.observe(choice, view)


def _spot_of(played: Played, action: Action) -> LeakSpot:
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
    if action.pot > sum(each.amount for each in played.actions[: len(_BLINDS)]):
        return LeakSpot(street, SpotKind.FACING_LIMP)
    return LeakSpot(street, SpotKind.FIRST_IN, position)
