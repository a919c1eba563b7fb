"""How high, paired, suited and connected a board is."""

from typing import NamedTuple

from service.poker.core.cards import ACE, lanes_of, ranks_in


class Shape(NamedTuple):
    top_rank: int
    is_paired: bool
    most_of_a_suit: int
    most_in_a_straight: int


def shape_of(board: int) -> Shape:
    ranks = ranks_in(board)
    with_low_ace = ranks << 1 | ranks >> ACE
    return Shape(
        ranks.bit_length() - 1,
        ranks.bit_count() < board.bit_count(),
        max(map(int.bit_count, lanes_of(board))),
        max([(with_low_ace >> low & 0b11111).bit_count() for low in range(10)]),
    )
