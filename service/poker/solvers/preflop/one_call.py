"""What one hand collects after calling before the flop, with no table solved."""

import numpy as np

from service.poker.core.arrays import Floats
from service.poker.core.holding import Holding
from service.poker.core.spots import Hands
from service.poker.holdem.class_matchups import CLASS_CHANCES
from service.poker.holdem.holes import CLASS_OF_HOLE, CLASS_SIZES, CLASS_STARTS, HOLE_OF_MASK
from service.poker.holdem.ranges.model import Range
from service.poker.solvers.preflop.flop_values import (
    EXPECTED,
    FlopPot,
    fitted_flop_values,
    pot_features,
    terms_of,
)


def share_after_the_flop(
    pot: FlopPot, holding: Holding, own: Floats | None, opponent: Hands, equity: float
) -> float:
    """`own` is the caller's range, by hole. Omaha has no classes, so it gets their mean."""
    is_holdem = isinstance(opponent, Range)
    theirs = (
        opponent.weight_of_every_hole()
        if isinstance(opponent, Range)
        else np.ones(len(CLASS_OF_HOLE))
    )
    own, theirs = (
        np.add.reduceat(each, CLASS_STARTS) / CLASS_SIZES
        for each in (theirs if own is None else own, theirs)
    )
    terms = terms_of(own, theirs, equity)
    terms[:, EXPECTED] = terms[:, EXPECTED].max()  # advice is followed every time: no surprise
    [gains] = fitted_flop_values().gains(pot_features([pot]), terms)
    gain = gains[CLASS_OF_HOLE[HOLE_OF_MASK[holding.hand]]] if is_holdem else gains @ CLASS_CHANCES
    return max(0.0, equity + min(float(gain), pot.depth))
