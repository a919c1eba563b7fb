"""Sum the combos' counts up for each player."""

from itertools import pairwise

import numpy as np

from service.poker.core.arrays import FloatRows
from service.poker.core.tally import (
    POT,
    SHARE_AMONG,
    Options,
    Result,
    Tally,
    no_legal_deal,
    pool_alike,
    standard_errors,
)
from service.poker.holdem.equity.spot import Counts, Spot


def summarise(spot: Spot, counts: Counts, options: Options) -> Tally:
    if not counts.deals:
        raise no_legal_deal()
    rows = np.concatenate((counts.dealt[:, None], counts.won), axis=1)
    by_player = [rows[start:end] for start, end in pairwise(spot.combos.starts.tolist())]
    errors: list[float | None] = [0.0] * len(by_player)
    if counts.batch_shares is not None:
        errors = standard_errors(counts.batch_shares, spot.names, counts.deals)
    levels = pool_alike(list(counts.levels), spot.names)
    players = [
        _result(combos, error, its_levels.tolist() if options.with_levels else [], options)
        for combos, its_levels, error in zip(
            pool_alike(by_player, spot.names), levels, errors, strict=True
        )
    ]
    return Tally(counts.deals, players, is_sampled=counts.batch_shares is not None)


def _result(
    combos: FloatRows, error: float | None, levels: list[float], options: Options
) -> Result:
    dealt, *won = combos.sum(axis=0).tolist()
    equities = _combo_equities(combos) if options.with_combos else []
    shares = sum([deals * (POT // winners) for winners, deals in enumerate(won, start=1)])
    return Result(dealt, won[0], sum(won[1:]), shares, 0.0, error, levels, equities)


def _combo_equities(combos: FloatRows) -> list[float | None]:
    dealt, shares = combos[:, 0], (combos * SHARE_AMONG[: combos.shape[1]]).sum(axis=1)
    equities = (shares / (POT * np.where(dealt, dealt, 1))).clip(max=1).astype(object)
    equities[dealt == 0] = None
    return list(equities.tolist())
