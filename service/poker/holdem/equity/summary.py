"""Sum a tally up for each player, in plain values that can be cached."""

from typing import TypedDict

import numpy as np

from service.poker.holdem.equity.planning import no_legal_deal
from service.poker.holdem.equity.spot import Spot, Tally


class PlayerSummary(TypedDict):
    outcomes: list[float]  # as a row of `Tally.outcomes`
    std_error: float | None
    levels: list[float]
    combo_equities: list[float | None]  # None for a combo that is never dealt


class Summary(TypedDict):
    deals: int
    players: list[PlayerSummary]


def pot_share(outcomes: list[float]) -> float:
    won = sum(deals / winners for winners, deals in enumerate(outcomes) if winners)
    return min(1.0, won / outcomes[0])  # sums of huge weights can round a hair past 1


def summarise(spot: Spot, tally: Tally, *, with_levels: bool, with_combos: bool) -> Summary:
    if not tally.deals:
        raise no_legal_deal()
    starts = spot.combos.starts
    totals = np.add.reduceat(tally.outcomes, starts[:-1]).tolist()
    players = []
    for player, outcomes in enumerate(totals):
        combos = tally.outcomes[starts[player] : starts[player + 1]].tolist() if with_combos else []
        players.append(
            PlayerSummary(
                outcomes=outcomes,
                std_error=tally.std_errors[player] if tally.std_errors else 0.0,
                levels=tally.levels[player].tolist() if with_levels else [],
                combo_equities=[pot_share(combo) if combo[0] else None for combo in combos],
            )
        )
    return Summary(deals=tally.deals, players=players)
