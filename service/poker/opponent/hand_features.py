"""What the model of a player knows about each two-card hand: a row for each feature.

Rows are padded to whole vectors. The column of a hole that cannot be held means nothing.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from service.poker.core.arrays import Array, FloatRows, Floats, Ints, Shorts, SingleRows
from service.poker.core.cards import ACE, LANE, RANKS, lanes_of, mask_of, rank_of
from service.poker.core.compiled import brief_kernel, step
from service.poker.core.evaluator import evaluator_for
from service.poker.core.holding import DrawKind
from service.poker.core.variants import BOARD_SIZE, Rules, Street
from service.poker.core.vectors import padded
from service.poker.holdem.class_features import class_features
from service.poker.holdem.class_matchups import CLASSES
from service.poker.holdem.draw_kinds import DRAW_FLAGS, find_draws
from service.poker.holdem.holes import HOLE_CLASSES, HOLE_MASKS, HOLES
from service.poker.holdem.labels import Label, label_hands

Board = tuple[int, ...]  # cards, in the order dealt

STEPS = 400
_COLUMNS = padded(HOLES)
_HIGH, _LOW, _IS_SUITED = np.array(HOLE_CLASSES, np.int64).T.copy()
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
_PLAYABLE_ROW, _DRAW_ROWS, _ANY_ROW, _NUTS_ROW, _SUIT_ROW, _OVERCARD_ROW = 0, 1, 3, 4, 5, 6
_RANK_ROWS, _LABEL_ROWS, _EARLIER_ROWS, _ROWS = 7, 10, 15, 18


class BoardFeatures(NamedTuple):
    rows: SingleRows
    by_standing: SingleRows  # further rows, with a column for each step
    places: Ints  # by hole, from the weakest up. Equal hands share one
    is_clear: Floats  # 1 for a hole that can still be held
    labels: Ints


@cache
def before_flop() -> Array:
    """Return a column for each of the 169 classes."""
    return np.pad(class_features(), ((0, padded(CLASSES) - CLASSES), (0, 0))).T.copy()


@lru_cache(maxsize=16)
def after_flop(board: Board, rules: Rules) -> BoardFeatures:
    cards = mask_of(board)
    is_clear = HOLE_MASKS & (cards | ~rules.game.deck) == 0
    hands = np.where(is_clear, HOLE_MASKS, HOLE_MASKS[is_clear.argmax()])
    strengths = evaluator_for(rules).strengths(hands | cards).astype(np.uint16)
    lanes = lanes_of(cards)
    suit = max(range(len(lanes)), key=lambda each: (lanes[each].bit_count(), lanes[each] & LANE))
    features = BoardFeatures(
        np.zeros((_ROWS, _COLUMNS), np.float32),
        _STANDING_ON_RIVER if len(board) == BOARD_SIZE else _STANDING,
        np.empty(HOLES, np.int64),
        is_clear.astype(float),
        label_hands(hands, cards, rules),
    )
    _fill(
        features,
        strengths,
        strengths.argsort(kind="stable"),
        find_draws(hands, np.full(HOLES, cards), rules.game),
        suit if lanes[suit].bit_count() >= 3 else -1,
        max(map(rank_of, board)),
    )
    is_flop = len(board) == Street.FLOP.board_cards
    earlier = features if is_flop else after_flop(board[:-1], rules)
    features.rows[_EARLIER_ROWS:] = earlier.rows[:_REMEMBERED]
    return features


@brief_kernel
def _fill(
    features: BoardFeatures, strengths: Shorts, order: Ints, draws: Ints, suit: int, top_rank: int
) -> None:
    rows, _, places, is_clear, labels = features
    place = 0
    for index in range(HOLES):
        place += index > 0 and strengths[order[index]] != strengths[order[index - 1]]
        places[order[index]] = place
    playable, anyone, nuts = np.empty(HOLES), np.empty(HOLES), np.empty(HOLES)
    _beaten_by_place(places, is_clear, _PLAYABLE, playable)
    _beaten_by_place(places, is_clear, is_clear, anyone)
    for each in range(place + 1):
        nuts[each] = np.log(1.005 - playable[each]) / -2  # tells the nuts from a merely good hand
    for hole in range(HOLES):
        own, high, low = places[hole], _HIGH[hole], _LOW[hole]
        rows[_PLAYABLE_ROW, hole], rows[_ANY_ROW, hole] = 2 * playable[own] - 1, 2 * anyone[own] - 1
        rows[_NUTS_ROW, hole] = nuts[own]
        rows[_SUIT_ROW, hole] = _TOP_OF_SUIT[suit, hole] * (suit >= 0)
        rows[_OVERCARD_ROW, hole] = (top_rank < high) * 0.5 + (top_rank < low) * 0.5
        rows[_RANK_ROWS, hole], rows[_RANK_ROWS + 1, hole] = high / ACE, low / ACE
        rows[_RANK_ROWS + 2, hole] = high == low
        for row in range(len(_BY_DRAWS)):
            rows[_DRAW_ROWS + row, hole] = _BY_DRAWS[row, draws[hole]]
        for row in range(len(_BY_LABEL)):
            rows[_LABEL_ROWS + row, hole] = _BY_LABEL[row, labels[hole]]


@brief_kernel
def standing(places: Ints, is_clear: Floats, weights: FloatRows, opponents: int) -> Ints:
    """Return how often each hole is ahead of all the ranges in a mask of seats, in `STEPS` parts.

    It is this that divides a bettor's hands into bluffs, checks and bets for value.
    """
    ahead, beaten, steps = np.empty(HOLES), np.empty(HOLES), np.empty(HOLES, np.int64)
    for place in range(HOLES):
        ahead[place] = STEPS
    for seat in range(len(weights)):
        if opponents >> seat & 1:
            _beaten_by_place(places, is_clear, weights[seat], beaten)
            for place in range(HOLES):
                ahead[place] *= beaten[place]
    for hole in range(HOLES):
        steps[hole] = np.rint(ahead[places[hole]])
    return steps


@step
def _beaten_by_place(places: Ints, is_clear: Floats, weights: Floats, beaten: Floats) -> None:
    """Fill in the share of the weight that each place beats. A tie is half."""
    total = below = 0.0
    for place in range(HOLES):
        beaten[place] = 0
    for hole in range(HOLES):
        beaten[places[hole]] += weights[hole] * is_clear[hole]
        total += weights[hole] * is_clear[hole]
    for place in range(HOLES):
        level = beaten[place]
        beaten[place] = (below + level / 2) * (1 / max(total, 1e-300))
        below += level
