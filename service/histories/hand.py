"""One hand, as a room wrote it. It knows nothing of pots. Amounts are in hundredths."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto

from service.poker.core.variants import HOLDEM, Rules

CENTS = 100
CHIPS = "chips"


class Skip(StrEnum):
    UNSUPPORTED_GAME = "unsupported_game"
    UNSUPPORTED_LANGUAGE = "unsupported_language"
    INCOMPLETE = "incomplete"
    CANCELLED = "cancelled"
    DUPLICATE = "duplicate"
    DOES_NOT_BALANCE = "does_not_balance"
    UNREADABLE = "unreadable"


class SkipError(Exception):
    def __init__(self, code: Skip, detail: str) -> None:
        super().__init__(detail)
        self.code, self.detail = code, detail


def unbalanced(detail: str) -> SkipError:
    return SkipError(Skip.DOES_NOT_BALANCE, detail)


def unreadable(detail: str) -> SkipError:
    return SkipError(Skip.UNREADABLE, detail)


class Kind(StrEnum):
    CASH = "cash"
    TOURNAMENT = "tournament"
    PLAY_MONEY = "play_money"


class Limit(StrEnum):
    NO_LIMIT = "no_limit"
    POT_LIMIT = "pot_limit"
    FIXED_LIMIT = "fixed_limit"


class Post(Enum):
    ANTE = auto()
    SMALL_BLIND = auto()  # a second one in a hand is dead in some rooms and live in others
    BIG_BLIND = auto()
    BUTTON_BLIND = auto()
    LATE_BLINDS = auto()  # one big blind of it is live; less than that is as a second small blind
    MISSED_BLIND = auto()  # dead in some rooms and live in others, whatever its size
    DEAD_BLIND = auto()
    ENTRY_FEE = auto()  # whatever its size, it buys the standing of a big blind
    TOP_UP = auto()  # brings a small blind up to a big one
    STRADDLE = auto()  # to this total


class Act(Enum):
    FOLD = auto()
    CHECK = auto()
    CALL = auto()  # by the chips added
    CALL_TO = auto()  # to this total on the street
    BET = auto()  # by the chips added, be that a bet, a raise or an all-in call
    RAISE_TO = auto()
    RAISE_BY = auto()  # over the bet to match
    SHOVE = auto()  # all-in. The amount may be the chips added, the total or the raise
    NEXT_STREET = auto()  # its amount is the size of the board


@dataclass(slots=True)
class Event:
    act: Act | Post
    player: str
    amount: int = 0
    is_all_in: bool = False  # or at the cap, as far as the room says


@dataclass(slots=True)
class Hand:
    room: str
    id: str | None
    line: int | None
    file: str | None
    site: str = ""  # where one format serves many
    rules: Rules = HOLDEM
    limit: Limit | None = None
    kind: Kind = Kind.CASH
    currency: str = CHIPS
    table: str | None = None
    tournament: str | None = None
    played_at: str | None = None
    zone: str = ""  # the room's own, for a time that names none
    eastern_time: str = ""  # the same moment, where the room gives both
    big_blind: int = 0
    cap: int | None = None
    button: int | None = None  # a seat's number
    hero: str | None = None
    dealt_to: list[str] = field(default_factory=list)  # whose cards were seen as they were dealt
    names_are_seats: bool = False  # apart from the hero's, they do not name people
    aliases: dict[str, str] = field(default_factory=dict)  # from the file's spelling to a name
    stacks: dict[str, int] = field(default_factory=dict)
    unknown_stacks: tuple[str, ...] = ()  # of players who joined as the hand began
    seats: dict[str, int] = field(default_factory=dict)
    clockwise: list[str] = field(default_factory=list)  # to the button, if seats give no order
    events: list[Event] = field(default_factory=list)
    streets_are_unwritten: bool = False  # each starts when the betting before it has ended
    was_dealt: bool = False
    is_finished: bool = False
    board: tuple[int, ...] = ()  # the first, if it was run more than once
    is_run_again: bool = False
    summary_board: tuple[int, ...] | None = None
    cards: dict[str, tuple[int, ...]] = field(default_factory=dict)
    mucked: tuple[str, ...] = ()  # who gave up at the showdown, though the room knows their cards
    unclaimed_cards: tuple[int, ...] = ()  # the file's owner's, where it does not say who that is
    possible_owners: tuple[str, ...] = ()
    returned: dict[str, int] = field(default_factory=dict)  # where the room prints it
    collects_uncalled: bool = False  # the room counts an uncalled bet among the winnings
    collected: list[tuple[str, int]] = field(default_factory=list)
    summary_wins: dict[str, int] = field(default_factory=dict)
    side_deals: list[tuple[str, int]] = field(default_factory=list)  # cash-outs and insurance
    announced_deals: tuple[str, ...] = ()  # whom the text says to have made one
    sold_their_share: tuple[str, ...] = ()  # the house keeps what these win
    bonuses: tuple[tuple[str, int], ...] = ()  # bounties and penalties too
    dropped: int = 0  # into the pot, by the house
    pays_drop_unseen: bool = False  # the main pot's winners get it, but no line says so
    total: int | None = None
    total_rounding: int = 0  # a total such as 3.37k is only this near
    rake: int | None = None
    tax: int = 0  # a part of `rake` that the room may not have taken from the pot

    def show(self, player: str, cards: tuple[int, ...]) -> None:
        """A player may show only some cards, before or after all are seen."""
        known = self.cards.setdefault(player, cards)
        if known != cards:
            self.cards[player] = (*known, *(card for card in cards if card not in known))

    def deal(self, player: str, cards: tuple[int, ...]) -> None:
        self.show(player, cards)
        if cards and player not in self.dealt_to:
            self.dealt_to.append(player)

    def give_own_cards(self, owner: str) -> None:
        self.hero = owner
        if self.unclaimed_cards:
            self.deal(owner, self.unclaimed_cards)

    def play_for(self, currency: str, *, is_tournament: bool, is_play_money: bool = False) -> None:
        if is_tournament or is_play_money or currency == CHIPS:
            self.kind = Kind.TOURNAMENT if is_tournament else Kind.PLAY_MONEY
        else:
            self.currency = currency


def add_to(amounts: dict[str, int], player: str, amount: int) -> None:
    amounts[player] = amounts.get(player, 0) + amount


def money(amount: int) -> str:
    return f"{amount / CENTS:,.2f}".removesuffix(".00")
