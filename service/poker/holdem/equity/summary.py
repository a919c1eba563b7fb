"""Sum the combos' counts up for each player."""

from itertools import accumulate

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
from service.poker.holdem.equity.spot import Counts, HoldemSpot


def summarise(spot: HoldemSpot, counts: Counts, options: Options) -> Tally:
    if not counts.deals:
        raise no_legal_deal()
    rows = np.concatenate((counts.dealt[:, None], counts.won), axis=1)
    starts = np.array([0, *accumulate(map(len, spot.players[:-1]))])
    errors: list[float | None] = [0.0] * len(spot.players)
    if counts.batch_shares is not None:
        errors = standard_errors(counts.batch_shares, spot.names, counts.deals)
    totals = pool_alike(list(np.add.reduceat(rows, starts)), spot.names)
    players = [_result(each.tolist(), error) for each, error in zip(totals, errors, strict=True)]
    if options.with_levels:
        for seat, levels in enumerate(pool_alike(list(counts.levels), spot.names)):
            players[seat] = players[seat]._replace(levels=levels.tolist())
    if options.with_combos:
        for seat, combos in enumerate(pool_alike(np.split(rows, starts[1:]), spot.names)):
            players[seat] = players[seat]._replace(combo_equities=_combo_equities(combos))
    return Tally(counts.deals, players, is_sampled=counts.batch_shares is not None)


def _result(totals: list[float], error: float | None) -> Result:
    dealt, *won = totals
    shares = sum([deals * (POT // winners) for winners, deals in enumerate(won, start=1)])
    return Result(dealt, won[0], sum(won[1:]), shares, 0.0, error, [], [])


def _combo_equities(combos: FloatRows) -> list[float | None]:
    dealt, shares = combos[:, 0], (combos * SHARE_AMONG[: combos.shape[1]]).sum(axis=1)
    equities = (shares / (POT * np.where(dealt, dealt, 1))).clip(max=1).astype(object)
    equities[dealt == 0] = None
    return list(equities.tolist())
