"""Review hands that were played: what each player won, and what they could expect to."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple, TypedDict

from service.histories.hand import CENTS, Skip
from service.histories.reading import ROOM_NAMES, Found, Skipped, read_hands
from service.histories.settlement import Played
from service.poker.core.cards import card_name
from service.poker.core.errors import InputError, TooExpensiveError, quote
from service.poker.core.variants import Street
from service.queries.all_in import value_all_in
from service.queries.review_calls import CallReview, DrawReview, review_calls, showdown_after
from service.workspace.work import Workspace

MOST_HANDS = 5000
COMMAND_HINT = "For more, use the command `oddsmith review`, which has no limit."
_WORK_PER_HAND = 250_000


class UnknownFormatError(InputError):
    code = "unknown_format"


class TooManyHandsError(InputError):
    code = "too_large"


class ReviewOptions(NamedTuple):
    player: str | None = None  # None: each hand's hero
    count_pair_outs: bool = False


class PlayerReview(TypedDict):
    name: str
    cards: list[str] | None
    put_in: float
    won: float
    net: float
    ev_net: float


class PotReview(TypedDict):
    amount: float
    rake: float
    eligible: list[str]
    equities: list[float]


class AllInReview(TypedDict):
    street: str
    pots: list[PotReview]


class HandReview(TypedDict):
    id: str
    room: str
    line: int | None
    game: str
    played_at: str | None
    big_blind: float
    board: list[str]
    currency: str
    pot: float
    rake: float
    players: list[PlayerReview]
    all_in: AllInReview | None
    player: str | None
    calls: list[CallReview]
    draw: DrawReview | None


class Review(NamedTuple):
    hands: list[HandReview]
    skipped: list[Skipped]


class SeenHands:
    """A hand met twice counts once. Only a sound copy counts, so one cut short hides no other."""

    def __init__(self) -> None:
        self._keys: set[str] = set()

    @staticmethod
    def key_of(played: Played) -> str:
        return f"{played.hand.room}{played.hand.site}#{played.hand.id}"

    def repeat(self, key: str, identifier: str | None, line: int | None) -> Skipped | None:
        if key in self._keys:
            return Skipped(
                id=identifier, line=line, code=Skip.DUPLICATE, detail="It was met before."
            )
        self._keys.add(key)
        return None


def review_all(
    workspace: Workspace, found: Iterable[Found], options: ReviewOptions, field: str
) -> Review:
    """Within the limits of one request. `field` is where the hands came from."""
    unread = list(islice(found, MOST_HANDS + 1))
    if not unread:
        raise UnknownFormatError(
            f"It holds no hand that can be read. These rooms are: {ROOM_NAMES}.", field
        )
    if len(unread) > MOST_HANDS:
        raise TooManyHandsError(f"May hold {MOST_HANDS:,} hands at most. {COMMAND_HINT}", field)
    review, seen = Review([], []), SeenHands()
    try:
        workspace.spend(_WORK_PER_HAND * len(unread))
        for played in read_hands(unread.pop(0) for _ in range(len(unread))):  # freed as they go
            if not isinstance(played, Played):
                review.skipped.append(played)
            elif repeat := seen.repeat(seen.key_of(played), played.hand.id, played.hand.line):
                review.skipped.append(repeat)
            else:
                review.hands.append(review_hand(workspace, played, options))
    except TooExpensiveError:
        raise TooExpensiveError(
            f"So many all-ins and calls are past the work budget. {COMMAND_HINT}", field
        ) from None
    return review


def review_hand(workspace: Workspace, played: Played, options: ReviewOptions) -> HandReview:
    hand, names = played.hand, played.players
    players = _players(played)
    all_in = _value_all_in(workspace, played, players)
    name = hand.hero if options.player is None else options.player
    calls: list[CallReview] = []
    draw = None
    if name in names:
        calls, draw = review_calls(
            workspace, played, names.index(name), count_pair_outs=options.count_pair_outs
        )
    return {
        "id": hand.id or "",
        "room": hand.room,
        "line": hand.line,
        "game": hand.rules.game,
        "played_at": hand.played_at,
        "big_blind": played.big_blind / CENTS,
        "board": list(map(card_name, hand.board)),
        "currency": hand.currency,
        "pot": played.pot / CENTS,
        "rake": played.rake / CENTS,
        "players": players,
        "all_in": all_in,
        "player": name if name in names else None,
        "calls": calls,
        "draw": draw,
    }


def nobody_reviewed(options: ReviewOptions) -> str:
    if options.player is None:
        return "No hand shows whose history it is. Name the player to review."
    return f"{quote(options.player)} is in none of these hands. Names must match exactly."


def _players(played: Played) -> list[PlayerReview]:
    shown, from_house = played.hand.cards, played.hand.from_house
    return [
        {
            "name": name,
            "cards": list(map(card_name, shown[name])) if cards else None,
            "put_in": put_in / CENTS,
            "won": won / CENTS,
            "net": (net := (won - put_in + from_house.get(name, 0)) / CENTS),
            "ev_net": net,
        }
        for name, cards, put_in, won in zip(
            played.players, played.cards, played.put_in, played.won, strict=True
        )
    ]


def _value_all_in(
    workspace: Workspace, played: Played, players: list[PlayerReview]
) -> AllInReview | None:
    """Also sets the `ev_net` of those who were in it."""
    live = played.rounds[-1].live
    if not (played.rounds[-1].ends_the_betting and all(played.cards[seat] for seat in live)):
        return None
    betting = next(
        (each for each in played.rounds if each.ends_the_betting and each.live == live), None
    )
    if betting is None or betting.street is Street.RIVER:
        return None
    showdown = showdown_after(played, betting)
    found = value_all_in(workspace, showdown, played.staked, played.dead_money, played.rake)
    for seat in live:
        winnings = found.players[seat].expected_winnings
        players[seat]["ev_net"] = (winnings - played.put_in[seat]) / CENTS
    pots = [
        PotReview(
            amount=float(amount) / CENTS,
            rake=float(rake) / CENTS,
            eligible=[played.players[seat] for seat in seats],
            equities=equities,
        )
        for amount, rake, seats, equities in found.pots
    ]
    return AllInReview(street=betting.street, pots=pots)
