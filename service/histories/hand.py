"""One hand, as a room wrote it. It knows nothing of pots. Amounts are in hundredths."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from service.poker.core.variants import HOLDEM, Rules

CENTS = 100
CHIPS = "chips"


class Skip(StrEnum):
    UNSUPPORTED_GAME = "unsupported_game"
    INCOMPLETE = "incomplete"
    CANCELLED = "cancelled"
    DUPLICATE = "duplicate"
    DOES_NOT_BALANCE = "does_not_balance"
    UNREADABLE = "unreadable"


class SkipError(Exception):
    def __init__(self, code: Skip, detail: str) -> None:
        super().__init__(detail)
        self.code, self.detail = code, detail


class Act(Enum):
    ANTE = auto()
    SMALL_BLIND = auto()  # a second one in a hand is dead in some rooms and live in others
    BIG_BLIND = auto()
    LATE_BLINDS = auto()  # one big blind of it is live; less than that is as a second small blind
    DEAD_BLIND = auto()
    ENTRY_FEE = auto()  # whatever its size, it buys the standing of a big blind
    STRADDLE = auto()  # to this total
    FOLD = auto()
    CHECK = auto()
    CALL = auto()
    BET = auto()  # or raise, by the chips added
    RAISE_TO = auto()
    NEXT_STREET = auto()


# The act, the player, the amount, and whether the room says that they are all-in or at the cap.
# A plain tuple, since a named one takes ten times as long to make.
Event = tuple[Act, str, int, bool]
NEXT_STREET: Event = (Act.NEXT_STREET, "", 0, False)


@dataclass(slots=True)
class Hand:
    room: str
    id: str | None
    line: int | None
    site: str = ""  # where one format serves many
    rules: Rules = HOLDEM
    currency: str = CHIPS
    is_tournament: bool = False
    played_at: str | None = None
    big_blind: int = 0
    cap: int | None = None
    hero: str | None = None
    stacks: dict[str, int] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    was_dealt: bool = False
    is_finished: bool = False
    board: tuple[int, ...] = ()  # the first, if it was run more than once
    summary_board: str = ""  # unread, since it matters only where a street's line lacks a card
    cards: dict[str, tuple[int, ...]] = field(default_factory=dict)
    returned: dict[str, int] = field(default_factory=dict)  # where the room prints it
    collected: list[tuple[str, int]] = field(default_factory=list)
    summary_wins: dict[str, int] = field(default_factory=dict)
    from_house: dict[str, int] = field(default_factory=dict)  # cash-outs and insurance
    sold_their_share: set[str] = field(default_factory=set)  # the house keeps what these win
    dropped: int = 0  # into the pot, by the house
    total: int | None = None
    total_rounding: int = 0  # a total such as 3.37k is only this near
    rake: int | None = None

    def show(self, player: str, cards: tuple[int, ...]) -> None:
        """A player may show only some cards, before or after all are seen."""
        known = self.cards.setdefault(player, cards)
        if known != cards:
            self.cards[player] = (*known, *(card for card in cards if card not in known))


def add_to(amounts: dict[str, int], player: str, amount: int) -> None:
    amounts[player] = amounts.get(player, 0) + amount


def money(amount: int) -> str:
    return f"{amount / CENTS:,.2f}".removesuffix(".00")
