"""What the review says of one hand."""

from dataclasses import dataclass
from typing import Annotated

from service.histories.hand import Kind, Limit
from service.histories.rooms import ROOMS
from service.poker.betting.positions import POSITIONS
from service.poker.betting.situation import Move
from service.poker.core.variants import Game, Street
from service.poker.money.ledger import Verdict
from service.queries.questions import CallQuestion
from service.review.records.decision import Decision, PricedCall
from service.review.records.play import ReviewedPlay
from service.review.records.shapes import ON_REQUEST, Cents, CentsValue

NO_LEDGER = "no_ledger"


@dataclass(slots=True)
class ReviewedPlayer:
    name: Annotated[str, "As the room has it."]
    cards: Annotated[list[str] | None, "Null unless all are known."]
    put_in: Annotated[Cents, "Blinds, antes and bets, without an uncalled bet."]
    won: Annotated[Cents, "From the pot, after rake."]
    net: Annotated[Cents, "The money really gained, with any cash-out, insurance, bonus or bounty."]
    ev_net: Annotated[CentsValue, "`net`, but with an all-in taken at its value."]
    seat: Annotated[int | None, "The room's number for it."]
    stack: Annotated[Cents | None, "At the start of the hand; null if the room does not say."]
    position: Annotated[
        str | None, "Counted back from the button. Heads-up, the button is `SB`.", POSITIONS
    ]


@dataclass(slots=True)
class ReviewedPot:
    amount: Annotated[Cents, "Before rake."]
    rake: Annotated[CentsValue, "This pot's share of the rake."]
    eligible: Annotated[list[str], "The names of those who can win it."]
    equities: Annotated[list[float], "Their shares of it, in the same order."]


@dataclass(slots=True)
class ReviewedAllIn:
    street: Annotated[Street, "When the betting ended for good."]
    pots: Annotated[list[ReviewedPot], "The main pot first, valued on that street's board."]


@dataclass(slots=True)
class ReviewedCall(PricedCall):
    made: Annotated[str, "The hand's label; in Omaha, its category."]
    callers: Annotated[int, "Opponents with chips left who have matched the bet, less one."]
    verdict: Annotated[str, "On what the player could see.", (*Verdict, NO_LEDGER)]
    outs: Annotated[
        float | None, "Null unless the hand is a draw. A fraction where outs are discounted."
    ] = None
    probability: Annotated[
        float | None, "Of an out on the next card; when all-in, the equity. Null with `outs`."
    ] = None
    debt: Annotated[
        CentsValue | None, "What a hit must still win; negative for a surplus. Null with `outs`."
    ] = None
    loss: Annotated[
        CentsValue | None, "What the call costs if nothing more is won. Null with `outs`."
    ] = None
    request: Annotated[
        CallQuestion | None, "With `ranges`, for a draw: the request that gives these.", ON_REQUEST
    ] = None


@dataclass(slots=True)
class DrawFigures:
    debt: Annotated[CentsValue, "The sum over the draw's calls."]
    loss: Annotated[CentsValue, "The sum over the draw's calls."]
    repaid: Annotated[
        CentsValue, "What came back later, beyond the pots that the ledger counts on."
    ]


@dataclass(slots=True)
class ReviewedDraw(DrawFigures):
    hit: Annotated[bool, "Whether an out came on the next street; when all-in, by the river."]


@dataclass(slots=True)
class ReviewedAction:
    street: Annotated[Street, "The street."]
    player: Annotated[str, "Who acts."]
    action: Annotated[Move, "What they do. A blind, an ante or a straddle is a `post`."]
    amount: Annotated[Cents, "The chips added."]


@dataclass(slots=True)
class ReviewedHand:
    file: Annotated[str | None, "The file that it is in; null if that has no name."]
    id: Annotated[str, "The room's number for it."]
    room: Annotated[str, "Whose format it is in.", tuple(ROOMS)]
    line: Annotated[int | None, "Where it starts in its file; null for an item of `hands`."]
    game: Annotated[Game, "The game."]
    played_at: Annotated[str | None, "As the room wrote it; null if it did not."]
    started_at: Annotated[str | None, "ISO 8601, with an offset where the room gives its zone."]
    table: Annotated[str | None, "The table's name; for PokerNow, the game's."]
    tournament: Annotated[str | None, "The tournament's id."]
    limit: Annotated[Limit | None, "The betting structure."]
    kind: Annotated[Kind, "What the chips are worth."]
    big_blind: Annotated[Cents, "Or the button blind, in a game that has one instead."]
    board: Annotated[list[str], "In the order dealt; the first, if it was run more than once."]
    currency: Annotated[str, "Such as `USD`; `chips` where the file names none."]
    pot: Annotated[Cents, "All the chips that were matched, and any that the house dropped in."]
    rake: Annotated[Cents, "All that the house took from the pot."]
    players: Annotated[list[ReviewedPlayer], "Each player dealt in."]
    all_in: Annotated[
        ReviewedAllIn | None, "Null unless betting ended before the river, with every hand known."
    ]
    player: Annotated[str | None, "The name under review; null if it is not in this hand."]
    calls: Annotated[
        list[ReviewedCall],
        "That player's calls after the flop, when their cards are known. Each is priced as it "
        "stood: those yet to act are taken to fold.",
    ]
    draw: Annotated[ReviewedDraw | None, "Null if no call was a draw's."]
    actions: Annotated[list[ReviewedAction] | None, "Every action, in order.", ON_REQUEST] = None
    decisions: Annotated[
        list[Decision] | None,
        "Each time that the player faced a bet after the flop, or an all-in before it, in order.",
        ON_REQUEST,
    ] = None
    plays: Annotated[
        list[ReviewedPlay] | None,
        "With `solve`: each of the player's actions, in order.",
        ON_REQUEST,
    ] = None

    @property
    def own(self) -> ReviewedPlayer | None:
        return next((each for each in self.players if each.name == self.player), None)
