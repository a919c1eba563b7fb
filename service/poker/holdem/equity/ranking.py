"""Put a range's hands in order of strength on one board. A *key* is `strength << 16 | hand`."""

import numpy as np

from service.poker.core.arrays import Array, Ints
from service.poker.core.cards import LANE
from service.poker.core.compiled import count_bits, kernel, signed, step
from service.poker.core.evaluator import Tables, flush_shift, look_up
from service.poker.core.multisets import multiset_of


@step
def what_ranks_hands(board: int) -> int:
    """Boards for which this is equal give every hand the same strength."""
    shift = flush_shift(board)
    suited = (board >> shift) & LANE
    flush_part = (suited << 6) | shift if count_bits(suited) >= 3 else 0
    return (flush_part << 16) | multiset_of(board)


@kernel
def sort_keys(boards: Ints) -> Ints:
    """In this order, boards that rank the hands alike follow each other and share one sort."""
    keys = np.empty_like(boards)
    for index, board in enumerate(boards):
        keys[index] = what_ranks_hands(board)
    return keys


@step
def rank_hands(board: int, masks: Ints, ranks: Array, tables: Tables, keys: Array) -> None:
    multiset, shift = np.uint16(multiset_of(board)), flush_shift(board)
    for hand in range(len(keys)):
        strength = look_up(masks[hand] | board, ranks[hand], multiset, shift, tables)
        keys[hand] = (strength << 16) | hand


@step
def strength_in(key: int) -> int:
    return signed(key >> 16)


@step
def hand_in(key: int) -> int:
    return key & 0xFFFF


@step
def keep_unblocked(keys: Array, masks: Ints, taken: int, into: Array) -> int:
    kept = 0
    for index in range(len(keys)):
        into[np.uint32(kept)] = keys[index]
        kept += masks[hand_in(keys[index])] & taken == 0
    return kept


@step
def _sort_by_byte(keys: Array, shift: int, places: Array, into: Array) -> None:
    """`places` starts as the number of keys with each value of the byte."""
    place = 0
    for byte in range(len(places)):
        places[byte], place = place, place + places[byte]
    for index in range(len(keys)):
        key = keys[index]
        byte = (key >> shift) & 0xFF
        place = places[byte]
        places[byte] = place + 1
        into[np.uint32(place)] = key


@step
def sort_by_strength(keys: Array, places: Array, scratch: Array) -> None:
    """A radix sort. `places` is scratch too, of shape (2, 256)."""
    places.fill(0)
    for index in range(len(keys)):
        key = keys[index]
        places[0, (key >> 16) & 0xFF] += 1
        places[1, key >> 24] += 1
    _sort_by_byte(keys, 16, places[0], scratch)
    _sort_by_byte(scratch, 24, places[1], keys)
