"""The arrays that a traversal reads and writes. A row is 16 numbers, and a *block* is 16 hands.

Between streets, and at the terminals, numbers go in *tiles* of 16 terminals by 16 hands. A tile
that leads to another street has a row for each terminal. One that is valued where it is has a row
for each hand, so that one sweep over the hands serves 16 terminals.
"""

from typing import NamedTuple

from service.poker.core.arrays import Bytes, Ints, Places, Shorts, Singles
from service.poker.solvers.postflop.ranking import Ranking
from service.poker.solvers.postflop.sequences import Trees


class Hands(NamedTuple):
    """What is the same on every street. Pairs go by player."""

    blocks: tuple[int, int]
    width: int  # the lanes of the wider range
    weights: tuple[Singles, Singles]  # as a tile whose first terminal is the root
    twins: tuple[Shorts, Shorts]  # by lane: the same cards' in the other range, or an empty lane


class Round(NamedTuple):
    """One street, on each of its boards."""

    trees: Trees
    ranking: Ranking
    chances: Singles  # by board
    firsts: Ints  # by parent, and one more: its first board
    mirrors: Shorts  # [board, player, lane]: the first hand that differs only by idle suits
    first_swept: int  # the first tile with a row for each hand
    regrets: Singles  # [board, player, block, action]
    averages: Singles  # the same; empty where no average is kept
    locks: Singles  # the same, with two rows for each action: what is fixed, and whether it is free
    reach: Singles  # [tile, block]: the opponent's
    values: Singles  # the same: the player's, weighted by the opponent's reach
    rows: Singles  # scratch: a row for each sequence, and a tile


class GroupedRiver(NamedTuple):
    """A river whose "boards" are kinds of river, and whose 16 "hands" are groups of hands."""

    dealt: int  # of each turn's rivers, in one iteration
    schedule: Places  # [turn, rotation, place]: a river
    kinds: Bytes  # by river
    tier_groups: Bytes  # [river, tier]
    hand_groups: Bytes  # [river, player, lane]; 16 where the river blocks the hand
    gains: Singles  # [kind, root, their group]: by own group, what betting adds to checking down
    meetings: Singles  # [kind, root, second player's group]: by the first's, how often they meet
    group_reach: Singles  # [turn, tile, place, group]: the second player's, by root
    ones: Singles  # every group's reach at every root
    scratch: Singles


class PostflopGame(NamedTuple):
    rounds: tuple[Round, Round, Round]  # from the first street on; the spare ones are never read
    played: int  # the streets that are played hand by hand
    hands: Hands
    river: GroupedRiver  # used if it deals any
    tremble: float
    by_card: Singles  # scratch: a row for each card
    results: Singles  # the root's values, as a tile
    means: Singles  # with a grouped river: [player, reach or values], over the iterations
