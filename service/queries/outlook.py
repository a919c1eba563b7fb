"""One hand against its opponents, cached by class. Outs and delta odds both rest on it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from service.poker.core.cards import mask_text
from service.poker.core.errors import InputError, Path, Warnings
from service.poker.core.holding import Holding
from service.poker.core.outlook import Outlook, count_boards, look_ahead
from service.poker.core.spots import Hands, Table
from service.poker.core.symmetry import RENAMINGS, original_card, rename
from service.poker.core.tally import POT, Options
from service.poker.core.variants import Rules
from service.queries.engines import engine_for
from service.queries.equity import clear_of, find_equity
from service.workspace.work import MILLISECOND, Workspace, budget_of

_READING_WORK = MILLISECOND // 4


class Opponents(NamedTuple):
    players: Sequence[Hands] = ()
    field: str = "opponents"  # or "opponent": where a fault in them is pointed out

    def path(self, seat: int) -> Path:
        return (self.field, seat) if self.field == "opponents" else (self.field,)

    @property
    def warnings(self) -> Warnings:
        return tuple(warning for player in self.players for warning in player.warnings)


class Share(NamedTuple):
    equity: Fraction
    std_error: float


def read_holding(
    workspace: Workspace, rules: Rules, hand: int, board: int, dead: int, opponents: Opponents
) -> Holding:
    workspace.spend(_READING_WORK)
    shown = sum(player.named_hand for player in opponents.players)
    return engine_for(rules).holding(rules, hand, board, dead, shown)


def find_outlook(workspace: Workspace, holding: Holding, opponents: Opponents) -> Outlook:
    """Its cards are in the caller's suits."""
    engine = engine_for(holding.rules)
    with workspace.spend_in_turn(sum(player.handling_work for player in opponents.players)):
        table = Table(
            holding.rules, _clear_of_known(holding, opponents), holding.board, holding.dead
        )
        spot, name, _, place = engine.canonical_spot(table, holding.hand)
    renaming = RENAMINGS[place]
    hand, unseen = rename(holding.hand, renaming), rename(holding.unseen, renaming)

    key = f"outlook:{mask_text(hand)}:{name}"
    with _blaming(opponents):
        if (cached := workspace.recall(key)) is None:
            boards = count_boards(spot.board, unseen)
            with workspace.spend_in_turn(engine.planning_work(spot)):
                contest = engine.make_contest(spot, hand, boards, budget_of(workspace))
            players = 1 + len(opponents.players)
            cached = workspace.fetch(
                key, contest.work, lambda: look_ahead(contest, spot.board, unseen, players)
            )
    outlook = Outlook.from_cache(cached)
    cards = [each._replace(card=original_card(each.card, renaming)) for each in outlook.cards]
    return outlook._replace(cards=cards)


def find_share(workspace: Workspace, holding: Holding, opponents: Opponents) -> Share:
    """At showdown alone, which is exact for wider ranges than an outlook is."""
    players = engine_for(holding.rules).named(holding.hand), *_clear_of_known(holding, opponents)
    with _blaming(opponents):
        found = find_equity(
            workspace, holding.rules, players, holding.board, holding.dead, Options()
        )
    own = found.players[0]
    return Share(
        min(Fraction(1), Fraction(own.shares) / (POT * Fraction(own.dealt))), own.std_error or 0.0
    )


def _clear_of_known(holding: Holding, opponents: Opponents) -> tuple[Hands, ...]:
    known = holding.hand | holding.board | holding.dead
    return tuple(
        clear_of(player, known, mask_text(known), opponents.path(seat))
        for seat, player in enumerate(opponents.players)
    )


@contextmanager
def _blaming(opponents: Opponents) -> Iterator[None]:
    """The engines name the fields of an equity request."""
    try:
        yield
    except InputError as fault:
        raise type(fault)(fault.detail, opponents.field) from None
