"""Equity, cached by class and handed back in the caller's suits and order."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from service.poker.core.errors import NoLegalDealError, Path, Warnings
from service.poker.core.spots import Hands, Table
from service.poker.core.tally import Method, Options, Result, Tally
from service.poker.core.variants import Rules
from service.poker.holdem.equity.spot import combo_places
from service.poker.holdem.ranges.model import Range
from service.queries.engines import engine_for
from service.workspace.work import Workspace, budget_of

BOARD_AND_DEAD = "the board and the dead cards"

AnyHands = TypeVar("AnyHands", bound=Hands)


class Equity(NamedTuple):
    equivalence_class: str
    method: Method
    deals: int
    are_counts: bool
    ranges: list[Hands]  # after the board and dead cards
    players: list[Result]
    warnings: Warnings


def find_equity(
    workspace: Workspace,
    rules: Rules,
    players: Sequence[Hands],
    board: int,
    dead: int,
    options: Options,
) -> Equity:
    engine = engine_for(rules)
    with workspace.spend_in_turn(sum(player.handling_work for player in players)):
        ranges = [
            clear_of(player, board | dead, BOARD_AND_DEAD, ("players", index))
            for index, player in enumerate(players)
        ]
        spot, name, seats, renaming = engine.canonical_spot(
            Table(rules, tuple(ranges), board, dead), 0
        )

    key = f"equity:{name}:{asked_for(options, ranges)}"
    if (cached := workspace.recall(key)) is None:
        with workspace.spend_in_turn(engine.planning_work(spot)):
            plan = engine.make_plan(spot, options, budget_of(workspace))
        cached = workspace.fetch(key, plan.work, plan.run)
    tally = Tally.from_cache(cached)

    results = [tally.players[seat] for seat in seats]
    for index, (player, result) in enumerate(zip(ranges, results, strict=True)):
        if options.with_combos and isinstance(player, Range):
            places = combo_places(player, spot.players[seats[index]], renaming)
            equities = [result.combo_equities[place] for place in places]
            results[index] = result._replace(combo_equities=equities)
    return Equity(
        equivalence_class=name,
        method=Method.SAMPLED if tally.is_sampled else Method.EXACT,
        deals=tally.deals,
        are_counts=not (tally.is_sampled or spot.is_weighted),
        ranges=ranges,
        players=results,
        warnings=(*(warning for player in ranges for warning in player.warnings), *tally.warnings),
    )


def clear_of(player: AnyHands, cards: int, cards_in_words: str, path: Path) -> AnyHands:
    left = player.without(cards)
    if len(left):
        return left
    if not len(player):
        raise NoLegalDealError("This range is empty: it leaves no hand a weight above 0.", *path)
    raise NoLegalDealError(f"This range holds no hand that is clear of {cards_in_words}.", *path)


def asked_for(options: Options, ranges: Sequence[Hands]) -> str:
    """The method asked for and not the one chosen, so that a hit needs no plan."""
    method, trials, seed, with_levels, with_combos = options
    if method is Method.AUTO and all(len(player) == 1 for player in ranges):
        method = Method.EXACT
    how = method if method is Method.EXACT else f"{method}-{trials}-{seed}"
    return f"{how}{'+levels' * with_levels}{'+combos' * with_combos}"
