"""Equity, cached by class and handed back in the caller's suits and order."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from service.poker.chance import Chance
from service.poker.errors import NoLegalDealError
from service.poker.holdem.equity.planning import Method, make_plan, planning_work
from service.poker.holdem.equity.spot import Spot, canonical_spot
from service.poker.holdem.equity.summary import PlayerSummary, summarise
from service.poker.holdem.outs import Holding
from service.poker.holdem.ranges.model import Range
from service.poker.rules import Rules
from service.queries.workspace import Workspace

DEFAULT_TRIALS = 1_000_000
_WORK_PER_COMBO = 300  # to find the canonical form


class Options(NamedTuple):
    method: Method = Method.AUTO
    trials: int = DEFAULT_TRIALS
    seed: int = 0
    with_levels: bool = False
    with_combos: bool = False


class Equity(NamedTuple):
    equivalence_class: str
    method: Method
    deals: int
    are_counts: bool
    ranges: list[Range]  # after the board and dead cards
    players: list[PlayerSummary]
    warnings: list[tuple[str, str]]


def find_equity(
    workspace: Workspace,
    rules: Rules,
    players: Sequence[Range],
    board: int,
    dead: int,
    options: Options,
) -> Equity:
    ranges = [player.without(board | dead) for player in players]
    for index, player in enumerate(ranges):
        if not len(player):
            raise NoLegalDealError(
                "This range holds no hand that is clear of the board and the dead cards.",
                *("players", index),
            )
    method, trials, seed, with_levels, with_combos = options
    with workspace.spend_in_turn(_WORK_PER_COMBO * sum(map(len, ranges))):
        spot, name, seats, renamed_holes = canonical_spot(Spot(rules, tuple(ranges), board, dead))
    with workspace.spend_in_turn(planning_work(spot)):
        plan = make_plan(spot, method, trials, seed, with_levels=with_levels)

    how = "exact" if plan.method is Method.EXACT else f"sampled-{trials}-{seed}"
    summary = workspace.fetch(
        f"equity:{name}:{how}{'+levels' * with_levels}{'+combos' * with_combos}",
        plan.work,
        lambda: summarise(spot, plan.run(), with_levels=with_levels, with_combos=with_combos),
    )
    results = [summary["players"][seat].copy() for seat in seats]
    if with_combos:
        for result, player, seat in zip(results, ranges, seats, strict=True):
            places = np.searchsorted(spot.players[seat].holes, renamed_holes[player.holes])
            result["combo_equities"] = [result["combo_equities"][place] for place in places]
    are_counts = plan.method is Method.EXACT and not spot.is_weighted
    warnings = [*(warning for player in ranges for warning in player.warnings), *plan.warnings]
    return Equity(name, plan.method, summary["deals"], are_counts, ranges, results, warnings)


def showdown_chance(workspace: Workspace, holding: Holding, opponent: Range) -> Chance:
    """One hand's exact share of the pot against one opponent."""
    players = Range.of_hand(holding.hand), opponent
    equity = find_equity(
        workspace, holding.rules, players, holding.board, holding.dead, Options(Method.EXACT)
    )
    deals, wins, ties = map(Fraction, equity.players[0]["outcomes"])
    return Chance(min(deals, wins + ties / 2), deals, is_count=equity.are_counts and not ties)
