"""Every deal of the game, counted once for all pay tables and strategies.

Against a given upcard, the dealer's outcomes depend on only two things about the player's hand:
its strength, and the lane that it holds in the upcard's suit. The 134,459 hand classes fall into
such *situations*. For each strength, one walk over the dealer's rank multisets counts all 13
upcards as if there were no flushes; each lane then corrects for the flushes that it leaves open.
"""

from dataclasses import dataclass

import numpy as np

from service.poker.caribbean.dealer import (
    HAND_SIZE,
    OUTCOMES,
    outcome_against,
)
from service.poker.caribbean.paytables import STUD
from service.poker.core.arrays import Array, Ints, Shorts
from service.poker.core.cards import EVERY_SUIT, FULL_DECK, LANE, RANKS, SUITS, lanes_of_each
from service.poker.core.compiled import count_bits, kernel, routine, step
from service.poker.core.evaluator import LEVEL_SHIFT, Tables, evaluator_for
from service.poker.core.multisets import (
    FIRST_FIVE,
    FIRST_SIX,
    FIRST_UNPAIRED,
    RANK_LANE,
    RANK_LIST,
    UNPAIRED,
    multiset_of,
    multiset_ways,
)
from service.poker.core.symmetry import hand_classes
from service.poker.core.variants import HOLDEM, Category


@dataclass(frozen=True)
class Deals:
    """Situations are sorted by strength; those of one strength share an entry in `hands`."""

    hand_classes: int
    unqualified_hands: int
    hands: Ints  # an example of each strength
    strengths: Ints
    starts: Ints  # each strength's first situation, and then the end
    lanes: Ints
    ways: Array  # (situations, upcard ranks): the pairs of hand and upcard that each stands for
    counts: Array  # (outcomes, situations, upcard ranks): dealer hands

    def situations_of(self, category: Category) -> slice:
        strengths = np.searchsorted(self.strengths >> LEVEL_SHIFT, [category, category + 1])
        return slice(*self.starts[strengths])


def enumerate_deals() -> Deals:
    evaluator = evaluator_for(HOLDEM)
    classes, class_sizes = hand_classes(HAND_SIZE)
    class_strengths = evaluator.strengths(classes)
    keys = (class_strengths[:, None] << RANKS) | lanes_of_each(classes)
    situations, places = np.unique(keys.ravel(), return_inverse=True)
    situation_ways = np.bincount(places, class_sizes.repeat(SUITS)).astype(np.int16)
    lanes = situations & LANE

    strengths, examples = np.unique(class_strengths, return_index=True)
    hands = classes[examples]
    starts = np.searchsorted(situations >> RANKS, np.append(strengths, strengths[-1] + 1))
    counts = _count_situations(hands, strengths, starts, lanes, STUD.qualifier, evaluator.tables)
    upcard_is_free = (lanes[:, None] >> np.arange(RANKS)) & 1 == 0
    return Deals(
        hand_classes=len(classes),
        unqualified_hands=int(class_sizes[class_strengths < STUD.qualifier].sum()),
        hands=hands,
        strengths=strengths,
        starts=starts,
        lanes=lanes,
        ways=situation_ways[:, None] * upcard_is_free,
        counts=counts,
    )


@routine
def _count_without_flushes(hand: int, player: int, qualifier: int, by_ranks: Shorts) -> Array:
    """Shape (outcomes, upcard ranks)."""
    unseen = FULL_DECK & ~hand
    ways = multiset_ways(unseen, HAND_SIZE)
    counts = np.zeros((OUTCOMES, RANKS), np.int32)
    for dealer in range(FIRST_FIVE, FIRST_SIX):
        outcome = outcome_against(by_ranks[dealer], player, qualifier)
        for place in range(HAND_SIZE):
            counts[outcome, RANK_LIST[dealer, place]] += ways[dealer]
    # So far every unseen card of a rank has had its turn as the upcard.
    for rank in range(RANKS):
        turns = max(1, count_bits(unseen & (EVERY_SUIT << rank)))
        for outcome in range(OUTCOMES):
            counts[outcome, rank] //= turns
    return counts


@step
def _file_flushes(
    held: int, player: int, qualifier: int, by_ranks: Shorts, by_flush: Shorts, moves: Array
) -> None:
    """File what each flush changes under `moves[the ranks that it shares with the player]`."""
    shared = held
    for _ in range(1 << count_bits(held)):
        moves[shared].fill(0)
        shared = (shared - 1) & held
    for dealer in UNPAIRED[FIRST_UNPAIRED[HAND_SIZE] :]:
        plain = outcome_against(by_ranks[dealer], player, qualifier)
        suited = outcome_against(by_flush[RANK_LANE[dealer]], player, qualifier)
        if plain != suited:
            shared = RANK_LANE[dealer] & held
            for place in range(HAND_SIZE):
                moves[shared, plain, RANK_LIST[dealer, place]] -= 1
                moves[shared, suited, RANK_LIST[dealer, place]] += 1


@kernel
def _count_situations(
    hands: Ints, strengths: Ints, starts: Ints, lanes: Ints, qualifier: int, tables: Tables
) -> Array:
    """Shape (outcomes, situations, upcard ranks). A cell is at most C(46, 4)."""
    by_ranks, by_flush, _ = tables
    counts = np.empty((OUTCOMES, len(lanes), RANKS), np.int32)
    moves = np.empty((LANE + 1, OUTCOMES, RANKS), np.int32)
    moved = np.empty((OUTCOMES, RANKS), np.int32)
    for index, hand in enumerate(hands):
        held = RANK_LANE[multiset_of(hand)]
        plain = _count_without_flushes(hand, strengths[index], qualifier, by_ranks)
        _file_flushes(held, strengths[index], qualifier, by_ranks, by_flush, moves)
        for situation in range(starts[index], starts[index + 1]):
            _add_open_flushes(moves, held & ~lanes[situation], moved)
            for outcome in range(OUTCOMES):
                for rank in range(RANKS):
                    counts[outcome, situation, rank] = plain[outcome, rank] + moved[outcome, rank]
    return counts


@step
def _add_open_flushes(moves: Array, held_in_other_suits: int, moved: Array) -> None:
    """A flush is open if the player holds none of its ranks in the upcard's suit."""
    moved.fill(0)
    shared = held_in_other_suits
    for _ in range(1 << count_bits(held_in_other_suits)):
        for outcome in range(OUTCOMES):
            for rank in range(RANKS):
                moved[outcome, rank] += moves[shared, outcome, rank]
        shared = (shared - 1) & held_in_other_suits
