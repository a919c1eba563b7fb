"""Put a range's hands in order of strength on one board. A *key* is `strength << 16 | hand`."""

import numpy as np

from service.poker.cards import LANE
from service.poker.compiled import Array, Ints, Strengths, count_bits, kernel, step
from service.poker.evaluator import flush_shift
from service.poker.multisets import multiset_of


@step
def what_ranks_hands(board: int) -> int:
    """Boards for which this is equal give every hand the same strength."""
    shift = flush_shift(board)
    suited = board >> shift & LANE
    return multiset_of(board) | (suited << 6 | shift) * (count_bits(suited) >= 3) << 16


@kernel("int64[::1]")
def sort_keys(boards: Ints) -> Ints:
    """In this order, boards that rank the hands alike follow each other and share one sort."""
    keys = np.empty_like(boards)
    for index, board in enumerate(boards):
        keys[index] = what_ranks_hands(board)
    return keys


@step
def rank_hands(
    board: int, masks: Ints, ranks: Array, with_hole: Strengths, by_flush: Strengths, keys: Array
) -> None:
    multiset, shift = np.uint16(multiset_of(board)), flush_shift(board)
    for hand in range(len(keys)):
        flush = by_flush[(masks[hand] | board) >> shift & LANE]
        keys[hand] = max(flush, with_hole[ranks[hand], multiset]) << 16 | hand


@step
def _sort_by_byte(keys: Array, shift: int, places: Array, into: Array) -> None:
    """One pass of a radix sort."""
    places[:] = 0
    for index in range(len(keys)):
        places[keys[index] >> shift & 0xFF] += 1
    place = 0
    for byte in range(256):
        places[byte], place = place, place + places[byte]
    for index in range(len(keys)):
        byte = keys[index] >> shift & 0xFF
        into[places[byte]] = keys[index]
        places[byte] += 1


@step
def keep_unblocked(keys: Array, masks: Ints, taken: int, into: Array) -> int:
    kept = 0
    for index in range(len(keys)):
        into[np.uint32(kept)] = keys[index]
        kept += masks[keys[index] & 0xFFFF] & taken == 0
    return kept


@step
def sort_by_strength(keys: Array, places: Array, scratch: Array) -> None:
    _sort_by_byte(keys, 16, places, scratch)
    _sort_by_byte(scratch, 24, places, keys)
