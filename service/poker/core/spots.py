"""Players at a table, in any game, and their canonical form."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from service.poker.core.cards import mask_text
from service.poker.core.errors import Warnings
from service.poker.core.symmetry import RENAMINGS, rename
from service.poker.core.variants import BOARD_SIZE, Rules


class Hands(Protocol):
    """What one player may hold. Its length is the number of hands."""

    @property
    def named_hand(self) -> int:
        """The cards, if it was written as exactly one hand; else 0."""

    @property
    def is_weighted(self) -> bool: ...

    @property
    def warnings(self) -> Warnings: ...

    @property
    def handling_work(self) -> int:
        """What finding its canonical form costs."""

    def without(self, cards: int) -> Self: ...

    def share_of(self, whole: Self) -> Fraction | None:
        """The share of `whole`'s weight that it holds; None if it holds more of any hand."""

    def __len__(self) -> int: ...


Player = TypeVar("Player", bound=Hands, covariant=True)
Seated = TypeVar("Seated", covariant=True)


class CanonicalSpot(NamedTuple, Generic[Seated]):
    """Players stand narrowest range first, which is also the order that kernels want."""

    spot: Seated
    name: str
    seats: list[int]  # where each of the caller's players stands
    renaming: int  # its place in `RENAMINGS`


@dataclass(frozen=True)
class Table(Generic[Player]):
    """No player's range holds a board card or a dead card."""

    rules: Rules
    players: tuple[Player, ...]
    board: int
    dead: int
    names: tuple[str, ...] = ()  # in a canonical spot: equal for players with the same range

    @classmethod
    def renamed(
        cls,
        table: "Table[Any]",
        renaming: int,
        order: list[int],
        players: tuple[Player, ...],
        names: tuple[str, ...],
    ) -> CanonicalSpot[Self]:
        """`players` and `names` are already renamed, and stand in `order`."""
        board, dead = (rename(cards, RENAMINGS[renaming]) for cards in (table.board, table.dead))
        name = f"{table.rules.name}/{','.join(names)}/{mask_text(board)}/{mask_text(dead)}"
        seats = [order.index(player) for player in range(len(order))]
        spot = cls(table.rules, players, board, dead, names)
        return CanonicalSpot(spot, name.rstrip("/"), seats, renaming)

    @property
    def unseen(self) -> int:
        return self.rules.game.deck & ~(self.board | self.dead)

    @property
    def cards_to_come(self) -> int:
        return BOARD_SIZE - self.board.bit_count()

    @cached_property
    def is_weighted(self) -> bool:
        return any(player.is_weighted for player in self.players)


def least_form(forms: Sequence[Sequence[Any]]) -> tuple[int, list[int]]:
    """Of `forms[player][renaming]`: the renaming that sorts first, and the players' order in it."""
    tables = [sorted(players) for players in zip(*forms, strict=True)]
    best = min(range(len(tables)), key=tables.__getitem__)
    return best, sorted(range(len(forms)), key=lambda player: forms[player][best])
