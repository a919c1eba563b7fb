"""An Omaha question, and its canonical form."""

from dataclasses import dataclass, replace
from hashlib import sha256
from math import prod

import numpy as np

from service.poker.core.cards import EVERY_SUIT, FULL_DECK, RANKS, mask_text
from service.poker.core.spots import CanonicalSpot, Table, least_form
from service.poker.core.symmetry import RENAMINGS, Renaming, canonical_renamings, rename
from service.poker.omaha.ranges import OmahaRange, Pattern
from service.poker.omaha.showdown import Seatings


@dataclass(frozen=True)
class OmahaSpot(Table[OmahaRange]):
    def most_seatings(self, players: int) -> int:
        return prod(map(len, self.players[:players]))

    def list_seatings(self, players: int) -> Seatings:
        """Of the first `players`. Ask for `most_seatings` first."""
        hands, used, weights = np.zeros((1, 0), np.int64), np.zeros(1, np.int64), np.ones(1)
        for player in self.players[:players]:
            own, own_weights = player.listed()
            rows, picks = np.nonzero(used[:, None] & own == 0)
            hands = np.concatenate((hands[rows], own[picks, None]), axis=1)
            used, weights = used[rows] | own[picks], weights[rows] * own_weights[picks]
        return Seatings(hands, weights)

    @property
    def wants_missing_cards(self) -> bool:
        """Whether the players between them must hold some card twice, or too many of a rank."""
        needed, by_rank = 0, [0] * RANKS
        for player in self.players:
            patterns = [pattern for pattern in player.patterns if pattern.weight]
            in_all = FULL_DECK
            for pattern in patterns:
                in_all &= pattern.cards
            if in_all & needed:
                return True
            needed |= in_all
            for rank in range(RANKS):
                cards = EVERY_SUIT << rank
                by_rank[rank] += min(
                    each.ranks.count(rank) + (each.cards & cards).bit_count() for each in patterns
                )
        free = self.unseen
        return any(
            count > (free & (EVERY_SUIT << rank)).bit_count() for rank, count in enumerate(by_rank)
        )


def canonical_spot(table: Table[OmahaRange], hand: int = 0) -> CanonicalSpot[OmahaSpot]:
    """Of the renamings that sort the known cards, take the one that sorts the patterns."""
    candidates = canonical_renamings([table.board, table.dead, hand])
    forms = [_renamed_forms(player, candidates) for player in table.players]
    best, order = least_form(forms)
    renaming = RENAMINGS[candidates[best]]
    players = tuple(_renamed(table.players[player], renaming) for player in order)
    return OmahaSpot.renamed(table, candidates[best], order, players, tuple(map(_name_of, players)))


def _renamed_forms(
    player: OmahaRange, candidates: list[int]
) -> list[tuple[int, list[int], list[Pattern]]]:
    size, bare = len(player), [pattern._replace(cards=0) for pattern in player.patterns]
    return [
        (size, [rename(pattern.cards, RENAMINGS[each]) for pattern in player.patterns], bare)
        for each in candidates
    ]


def _renamed(player: OmahaRange, renaming: Renaming) -> OmahaRange:
    return replace(
        player,
        patterns=tuple(
            each._replace(cards=rename(each.cards, renaming)) for each in player.patterns
        ),
        named_hand=rename(player.named_hand, renaming),
        blocked=rename(player.blocked, renaming),
    )


def _name_of(player: OmahaRange) -> str:
    if player.named_hand:
        return mask_text(player.named_hand)
    return "range-" + sha256(repr(player.patterns).encode()).hexdigest()[:32]
