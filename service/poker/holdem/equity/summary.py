"""Sum the combos' counts up for each player."""

from itertools import pairwise

import numpy as np

from service.poker.core.arrays import FloatRows
from service.poker.core.tally import (
    POT,
    Options,
    Result,
    Tally,
    no_legal_deal,
    pool_alike,
    pot_share,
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
    equities = [
        pot_share(_shares(its_wins), its_deals) if its_deals else None
        for its_deals, *its_wins in (combos.tolist() if options.with_combos else ())
    ]
    return Result(dealt, won[0], sum(won[1:]), _shares(won), 0.0, error, levels, equities)


def _shares(won: list[float]) -> float:
    return sum([deals * (POT // winners) for winners, deals in enumerate(won, start=1)])
