"""What the model of a player knows about each hold'em hand: a row for each feature."""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import prod

import numpy as np

from service.poker.core.arrays import Array, Floats, Ints
from service.poker.core.cards import ACE, LANE, RANKS, TEN, lanes_of, mask_of, rank_of
from service.poker.core.evaluator import evaluator_for
from service.poker.core.holding import DrawKind
from service.poker.core.variants import BOARD_SIZE, HOLDEM, Game
from service.poker.holdem.draw_kinds import DRAW_FLAGS, find_draws
from service.poker.holdem.holes import HOLE_CLASSES, HOLE_MASKS, HOLES, HOLES_OF_CLASS
from service.poker.holdem.labels import Label, label_hands

Board = tuple[int, ...]  # cards, in the order dealt


_FLOP_CARDS = 3
_HIGH, _LOW, _IS_SUITED = np.array(HOLE_CLASSES, np.int64).T
_RANK_FEATURES = np.array([_HIGH / ACE, _LOW / ACE, _HIGH == _LOW], np.float32)
# Roughly how often each hand sees a flop. Strength among such hands is what a player feels.
_PLAYABLE = np.where(_HIGH == _LOW, 1, ((_HIGH + _LOW + 6 * _IS_SUITED - 11) / 10).clip(0.05, 1))
# [suit, hole]: the highest card held in the suit, from 0 for none to 1 for the ace.
_TOP_OF_SUIT = np.array(
    [[lane.bit_length() / RANKS for lane in lanes_of(mask)] for mask in HOLE_MASKS.tolist()]
).T.copy()
_LABEL_STEPS = (Label.LOW_PAIR, Label.SECOND_PAIR, Label.TOP_PAIR, Label.TWO_PAIR, Label.STRAIGHT)
_BY_LABEL = np.array([[label >= step for label in Label] for step in _LABEL_STEPS], np.float32)
_DRAW_WORTH = (
    {DrawKind.FLUSH_DRAW: 1, DrawKind.BACKDOOR_FLUSH_DRAW: 0.25},
    {DrawKind.OPEN_ENDED: 1, DrawKind.DOUBLE_GUTSHOT: 1, DrawKind.GUTSHOT: 0.5},
)
_BY_DRAWS = np.array(
    [
        [
            sum(worth for draw, worth in worths.items() if flags & DRAW_FLAGS[draw])
            for flags in range(2 * max(DRAW_FLAGS.values()))
        ]
        for worths in _DRAW_WORTH
    ],
    np.float32,
)
STEPS = 400
_AHEAD = np.linspace(0, 1, STEPS + 1)
_WEAK_MIDDLING_STRONG = 2 * np.array(
    [
        (1 - _AHEAD / 0.3).clip(0),
        np.exp(-(((_AHEAD - 0.5) / 0.22) ** 2)),
        (_AHEAD / 0.3 - 7 / 3).clip(0),
    ]
)
# [feature, step]: by the share of the opponents' hands that are beaten. The river has three more.
_STANDING, _STANDING_ON_RIVER = (
    np.array(
        [
            4 * _AHEAD - 2,
            np.log(1.01 - _AHEAD) / -2,
            *_WEAK_MIDDLING_STRONG,
            *_WEAK_MIDDLING_STRONG * is_river,
        ],
        np.float32,
    )
    for is_river in (False, True)
)
_REMEMBERED = 3  # the first rows of a street are features of the next one too


@cache
def before_flop() -> Array:
    """Return a column for each of the 169 classes."""
    high, low, is_suited = np.array(list(HOLES_OF_CLASS), np.int64).T
    is_pair, gap = high == low, high - low
    rows = [high / 6 - 1, low / 6 - 1, is_suited, is_pair, is_pair * high / 6, gap == 1, gap == 2]
    rows += [gap > 4, high == ACE, high == ACE - 1, low >= TEN, low >= ACE - 1]
    rows += [(high == ACE) & (low < 4) & is_suited]
    return np.array(rows, np.float32)


@lru_cache(maxsize=16)
def after_flop(board: Board) -> Array:
    """Return a column for each hole. That of a hole which uses a board card means nothing."""
    cards, hands = mask_of(board), _hands_clear_of(board)
    among_playable = _percentiles(board, _PLAYABLE)
    lanes = lanes_of(cards)
    suit = max(range(len(lanes)), key=lambda each: (lanes[each].bit_count(), lanes[each] & LANE))
    top_rank = max(map(rank_of, board))
    now = [
        2 * among_playable - 1,
        *_BY_DRAWS.take(find_draws(hands, np.full(HOLES, cards), Game.HOLDEM), axis=1),
    ]
    rows = [
        *now,
        2 * _percentiles(board, np.ones(HOLES)) - 1,
        np.log(1.005 - among_playable) / -2,  # tells the nuts from a merely good hand
        _TOP_OF_SUIT[suit] * (lanes[suit].bit_count() >= 3),
        (top_rank < _HIGH) * 0.5 + (top_rank < _LOW) * 0.5,
        *_RANK_FEATURES,
        *_BY_LABEL.take(label_hands(hands, cards, HOLDEM), axis=1),
        *(after_flop(board[:-1])[:_REMEMBERED] if len(board) > _FLOP_CARDS else now),
    ]
    return np.array(rows, np.float32)


def standing(board: Board, opponents: Iterable[Floats]) -> Ints:
    """Return how often each hole is ahead of all these ranges, in `STEPS` parts.

    It is this that divides a bettor's hands into bluffs, checks and bets for value.
    """
    ahead = prod((_percentiles(board, weights) for weights in opponents), start=STEPS)
    return np.rint(ahead).astype(np.int64)


def with_standing(board: Board, steps: Ints) -> Array:
    by_step = _STANDING_ON_RIVER if len(board) == BOARD_SIZE else _STANDING
    return np.concatenate((after_flop(board), by_step.take(steps, axis=1)))


@lru_cache(maxsize=16)
def clear_of(board: Board) -> Array:
    """Return whether each hole can still be held."""
    is_clear: Array = HOLE_MASKS & mask_of(board) == 0
    return is_clear


@lru_cache(maxsize=16)
def _hands_clear_of(board: Board) -> Ints:
    """Return every hole's mask, with a stand-in for those that the board blocks."""
    return np.where(clear_of(board), HOLE_MASKS, HOLE_MASKS[clear_of(board).argmax()])


@lru_cache(maxsize=16)
def _places(board: Board) -> Ints:
    """Number the holes from the weakest up. Equal hands share a number."""
    strengths = evaluator_for(HOLDEM).strengths(_hands_clear_of(board) | mask_of(board))
    order = np.argsort(strengths.astype(np.uint16), kind="stable")
    rising, places = strengths[order], np.zeros(HOLES, np.int64)
    places[order[1:]] = np.cumsum(rising[1:] != rising[:-1])
    return places


def _percentiles(board: Board, weights: Array) -> Array:
    """Return the share of the weight that each hole beats. A tie is half."""
    level = np.bincount(_places(board), weights * clear_of(board))
    below = level.cumsum()
    shares: Array = ((below - level / 2) / below[-1])[_places(board)]
    return shares
