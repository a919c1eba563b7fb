"""Equity, cached by class and handed back in the caller's suits and order."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from service.poker.core.chance import Chance
from service.poker.core.errors import NoLegalDealError, Path, Warnings
from service.poker.core.spots import Table
from service.poker.core.tally import POT, Method, Options, Result, Tally
from service.poker.core.variants import Rules
from service.poker.holdem.equity.planning import make_plan, planning_work
from service.poker.holdem.equity.spot import canonical_spot, combo_places
from service.poker.holdem.outs import Holding
from service.poker.holdem.ranges.model import Range
from service.queries.workspace import Workspace, budget_of


class Equity(NamedTuple):
    equivalence_class: str
    method: Method
    deals: int
    are_counts: bool
    ranges: list[Range]  # after the board and dead cards
    players: list[Result]
    warnings: Warnings


def find_equity(
    workspace: Workspace,
    rules: Rules,
    players: Sequence[Range],
    board: int,
    dead: int,
    options: Options,
) -> Equity:
    with workspace.spend_in_turn(sum(player.handling_work for player in players)):
        ranges = [
            clear_of(player, board | dead, "the board and the dead cards", ("players", index))
            for index, player in enumerate(players)
        ]
        spot, name, seats, renaming = canonical_spot(Table(rules, tuple(ranges), board, dead))

    key = f"equity:{name}:{_asked_for(options, ranges)}"
    if (cached := workspace.recall(key)) is None:
        with workspace.spend_in_turn(planning_work(spot)):
            plan = make_plan(spot, options, budget_of(workspace))
        cached = workspace.fetch(key, plan.work, plan.run)
    tally = Tally.from_cache(cached)

    results = [tally.players[seat] for seat in seats]
    if options.with_combos:
        for index, (result, seat) in enumerate(zip(results, seats, strict=True)):
            places = combo_places(ranges[index], spot.players[seat], renaming)
            results[index] = result._replace(
                combo_equities=[result.combo_equities[place] for place in places]
            )
    return Equity(
        equivalence_class=name,
        method=Method.SAMPLED if tally.is_sampled else Method.EXACT,
        deals=tally.deals,
        are_counts=not (tally.is_sampled or spot.is_weighted),
        ranges=ranges,
        players=results,
        warnings=(*(warning for player in ranges for warning in player.warnings), *tally.warnings),
    )


def clear_of(player: Range, cards: int, cards_in_words: str, path: Path) -> Range:
    left = player.without(cards)
    if len(left):
        return left
    if not len(player):
        raise NoLegalDealError("This range is empty: it leaves no hand a weight above 0.", *path)
    raise NoLegalDealError(f"This range holds no hand that is clear of {cards_in_words}.", *path)


def _asked_for(options: Options, ranges: Sequence[Range]) -> str:
    """The method asked for and not the one chosen, so that a hit needs no plan."""
    method, trials, seed, with_levels, with_combos = options
    if method is Method.AUTO and all(len(player) == 1 for player in ranges):
        method = Method.EXACT
    how = method if method is Method.EXACT else f"{method}-{trials}-{seed}"
    return f"{how}{'+levels' * with_levels}{'+combos' * with_combos}"


def showdown_chance(workspace: Workspace, holding: Holding, opponent: Range) -> Chance:
    """One hand's exact share of the pot against one opponent."""
    players = Range.of_hand(holding.hand), opponent
    equity = find_equity(
        workspace, holding.rules, players, holding.board, holding.dead, Options(Method.EXACT)
    )
    own = equity.players[0]
    deals = Fraction(own.dealt)
    return Chance(min(deals, Fraction(own.shares) / POT), deals, equity.are_counts and not own.ties)
