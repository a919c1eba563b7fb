"""One hand against its opponents, cached by class. Outs and delta odds both rest on it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from service.poker.core.cards import mask_text
from service.poker.core.errors import InputError, Warnings
from service.poker.core.holding import Holding
from service.poker.core.outlook import Outlook, count_boards, look_ahead
from service.poker.core.spots import Hands, Table
from service.poker.core.symmetry import RENAMINGS, Renaming, rename
from service.poker.core.tally import POT, Options
from service.poker.core.variants import Rules
from service.queries.engines import engine_for
from service.queries.equity import asked_for, clear_of, find_equity
from service.workspace.work import MILLISECOND, Workspace, budget_of

_READING_WORK = MILLISECOND // 4


Opponents = Sequence[Hands]


class Share(NamedTuple):
    equity: Fraction
    std_error: float


def warnings_of(opponents: Opponents) -> Warnings:
    return tuple(warning for player in opponents for warning in player.warnings)


def read_holding(
    workspace: Workspace, rules: Rules, hand: int, board: int, dead: int, opponents: Opponents
) -> Holding:
    workspace.spend(_READING_WORK)
    shown = sum(player.named_hand for player in opponents)
    return engine_for(rules).holding(rules, hand, board, dead, shown)


def find_outlook(
    workspace: Workspace, holding: Holding, opponents: Opponents, options: Options
) -> tuple[Outlook, Renaming]:
    """Return the outlook of the spot's class, and the renaming that leads to it."""
    engine = engine_for(holding.rules)
    with workspace.spend_in_turn(sum(player.handling_work for player in opponents)):
        players = _clear_of_known(holding, opponents)
        table = Table(holding.rules, players, holding.board, holding.dead)
        spot, name, _, place = engine.canonical_spot(table, holding.hand)
    hand, unseen = (rename(cards, RENAMINGS[place]) for cards in (holding.hand, holding.unseen))

    key = f"outlook:{mask_text(hand)}:{name}:{asked_for(options, players)}"
    with _blaming_opponents():
        if (cached := workspace.recall(key)) is None:
            boards = count_boards(spot.board, unseen)
            with workspace.spend_in_turn(engine.contest_planning_work(spot)):
                contest = engine.make_contest(spot, hand, boards, options, budget_of(workspace))
            cached = workspace.fetch(
                key, contest.work, lambda: look_ahead(contest, spot.board, unseen)
            )
    return Outlook.from_cache(cached), RENAMINGS[place]


def find_share(
    workspace: Workspace, holding: Holding, opponents: Opponents, options: Options
) -> Share:
    """Return the share at showdown alone, which is exact for wider ranges than an outlook is."""
    players = engine_for(holding.rules).named(holding.hand), *_clear_of_known(holding, opponents)
    with _blaming_opponents():
        found = find_equity(workspace, holding.rules, players, holding.board, holding.dead, options)
    own = found.players[0]
    return Share(
        min(Fraction(1), Fraction(own.shares) / (POT * Fraction(own.dealt))), own.std_error or 0.0
    )


def _clear_of_known(holding: Holding, opponents: Opponents) -> tuple[Hands, ...]:
    known = holding.hand | holding.board | holding.dead
    return tuple(
        clear_of(player, known, mask_text(known), ("opponents", seat))
        for seat, player in enumerate(opponents)
    )


@contextmanager
def _blaming_opponents() -> Iterator[None]:
    """The engines name the fields of an equity request."""
    try:
        yield
    except InputError as fault:
        if fault.path[:1] in (("trials",), ("method",)):
            raise
        raise fault.at("opponents") from None
