"""The shape of a review."""

from service.api.replies import (
    Reply,
    WarningSchema,
    cards,
    count,
    flag,
    list_of,
    number,
    one_of,
    part,
    text,
)
from service.api.resources.odds.all_in import PotFigures
from service.histories.hand import Skip
from service.histories.reading import ROOMS
from service.poker.core.holding import DrawKind
from service.poker.core.variants import Game, Street
from service.poker.money.ledger import Verdict
from service.queries.review_calls import NO_DRAW


class ReviewedPlayer(Reply):
    name = text("As the room has it.")
    cards = cards("Null unless all are known.", null=True)
    put_in = number("Blinds, antes and bets, without an uncalled bet.")
    won = number("From the pot, after rake.")
    net = number("The money really gained, a cash-out or insurance included.")
    ev_net = number("`net`, but with an all-in taken at its value.")


class ReviewedPot(PotFigures):
    eligible = list_of(text("A name."), "Those who can win it.")


class ReviewedAllIn(Reply):
    street = one_of(Street, "When the betting ended for good.")
    pots = list_of(ReviewedPot, "The main pot first, valued on that street's board.")


class AgainstShownCards(Reply):
    equity = number("The share of `pot`, side pots allowed for.")
    ev_checked_down = number("The call's value with no more betting, before rake.")


class ReviewedCall(Reply):
    street = one_of(Street, "The street that the player ended by calling.")
    to_call = number("That last call.")
    pot = number("All that the player can win once the street's betting has ended, before rake.")
    required_equity = number("`to_call` over `pot`.")
    stack_left = number("The player's own, or the deepest live opponent's if that is less.")
    callers = count("Live opponents with chips left, less one.")
    all_in = flag("Whether no betting can follow.")
    made = text("The hand's label; in Omaha, its category.")
    draws = list_of(one_of(DrawKind, "A draw."), "The draws that it holds.")
    outs = count("Null unless it is a draw's call, as are the next three.", null=True)
    probability = number("Of an out on the next card, or by the river when all-in.", null=True)
    debt = number("What a hit must still win. Negative: a surplus.", null=True)
    loss = number("What the call costs if nothing more is won.", null=True)
    verdict = one_of([*Verdict, NO_DRAW], "On what the player could see.")
    shown = part(AgainstShownCards, "Null unless every live opponent's cards are known.", null=True)


class DrawFigures(Reply):
    debt = number("The sum over the draw's calls.")
    loss = number("The sum over the draw's calls.")
    repaid = number("What came back beyond the ledger.")


class ReviewedDraw(DrawFigures):
    hit = flag("Whether an out came on the street after one of them; all-in, by the river.")


class ReviewedHand(Reply):
    id = text("The room's number for it.")
    room = one_of([room.NAME for room in ROOMS], "Whose format it is in.")
    line = count("Where it starts in the text; null for an item of `hands`.", null=True)
    game = one_of(Game, "The game.")
    played_at = text("As the room wrote it; null if it did not.", null=True)
    big_blind = number("Or the button blind, in a game that has one instead.")
    board = cards("In the order dealt; the first, if it was run more than once.")
    currency = text("Such as `USD`; `chips` for tournaments and play money.")
    pot = number("All the chips that were matched, and any that the house dropped in.")
    rake = number("All that the house took from the pot.")
    players = list_of(ReviewedPlayer, "Each player dealt in.")
    all_in = part(
        ReviewedAllIn,
        "Null unless betting ended before the river with every live hand known.",
        null=True,
    )
    player = text("The name under review; null if it is not in this hand.", null=True)
    calls = list_of(ReviewedCall, "That player's, after the flop, when their cards are known.")
    draw = part(ReviewedDraw, "Null if no call was a draw's.", null=True)


class SkippedHand(Reply):
    id = text("Null if it could not be read.", null=True)
    line = count("Where it starts in the text; null for an item of `hands`.", null=True)
    code = one_of(Skip, "Why it was skipped.")
    detail = text("The cause, in words.")


class DrawsSummary(DrawFigures):
    hands = count("Hands with a draw's call.")
    hits = count("Those in which it hit.")
    balance = number("`repaid` less `loss`: what the calls earned against folding, luck aside.")


class CurrencySummary(Reply):
    currency = text("As in each hand.")
    hands = count("Those with the player under review.")
    net = number("The sum of their `net`.")
    ev_net = number("The sum of their `ev_net`.")
    net_bb = number("`net`, in each hand's big blinds.")
    ev_net_bb = number("`ev_net`, in each hand's big blinds.")
    all_ins = count("The valued all-ins that they were in.")
    draws = part(DrawsSummary, "Whether their draws paid their debts.")


class ReviewReply(Reply):
    summary = list_of(CurrencySummary, "One for each currency.")
    hands = list_of(ReviewedHand, "In the file's order.")
    skipped = list_of(SkippedHand, "Every other hand, with its cause.")
    warnings = list_of(WarningSchema, "What to know before relying on the answer.")
