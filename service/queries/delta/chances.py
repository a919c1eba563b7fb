"""A hand's chances on one street of a ledger, from its cards."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from service.poker.core.arrays import FloatRows
from service.poker.core.cards import JACK, ranks_in
from service.poker.core.errors import Warnings
from service.poker.core.holding import DRAWS_TO_ONE_CARD, Holding
from service.poker.core.tally import Options
from service.poker.core.variants import Street
from service.poker.holdem.holding import HoldemHolding
from service.poker.holdem.labels import Label
from service.poker.money.ledger import Price, Prospect
from service.queries.engines import engine_for
from service.queries.outlook import Opponents, find_outlook, find_share, original_cards
from service.workspace.work import Workspace

ASSUMED_BEHIND = (
    "assumed_behind",
    "With no opponent named, the ledger takes the hand to be behind now, and to win whenever an "
    "out comes. Name `opponents` to count what they can do.",
)
ASSUMED_TYPICAL = (
    "assumed_typical",
    "With no opponent named, the equity and the advice are against a typical player who made "
    "these bets, so they are estimates. Name `opponents` if you know more.",
)
ASSUMED_RANDOM = (
    "assumed_random",
    "With no opponent named, this call is priced against one random hand, and loses even so. Real "
    "bets come from stronger ranges.",
)
_LOW_IGNORED = (
    "low_ignored",
    "These outs are the high hand's, and a hit is taken to win the whole pot. Name `opponents`, "
    "even as `random`, to count both halves.",
)


class Reading(NamedTuple):
    prospect: Prospect
    outs: Fraction | None = None
    out_cards: int | None = None
    lead_now: Fraction | None = None
    std_error: float = 0.0
    warnings: Warnings = ()
    runouts: Sequence[FloatRows] | None = None  # with opponents: `Outlook.runout_tables`


def read_against(
    workspace: Workspace, holding: Holding, opponents: Opponents, price: Price, options: Options
) -> Reading:
    if price.all_in and price.street is Street.PREFLOP:
        equity, error = find_share(workspace, holding, opponents, options)
        return Reading(Prospect(equity, equity), std_error=error)
    outlook, place = find_outlook(workspace, holding, opponents, options)
    held, has_cards = outlook.hit_and_hold, price.street in (Street.FLOP, Street.TURN)
    return Reading(
        Prospect(held, outlook.showdown.share, hit_and_lose=outlook.hit - held),
        outs=held * holding.unseen.bit_count() if has_cards else None,
        out_cards=original_cards(outlook.hit_cards, place) if has_cards else None,
        lead_now=outlook.now.share if outlook.now else None,
        std_error=outlook.std_error,
        runouts=outlook.runout_tables(),
    )


def read_against_typical(
    against: Reading, holding: HoldemHolding, street: Street, *, count_pair_outs: bool
) -> Reading:
    """Keep the ledger of a draw on its outs, and take the rest from the typical opponent."""
    is_made = bool(holding.board) and holding.is_made
    if street is Street.RIVER:
        prospect = against.prospect._replace(is_made=is_made)
        return against._replace(prospect=prospect, warnings=(ASSUMED_TYPICAL,))
    by_outs = count_outs(holding, street, count_pair_outs=count_pair_outs)
    if not (is_made or _is_draw(holding, has_outs=bool(by_outs.outs))):
        return against._replace(warnings=(ASSUMED_TYPICAL,))
    return against._replace(
        prospect=by_outs.prospect._replace(equity=against.prospect.equity),
        outs=by_outs.outs,
        out_cards=by_outs.out_cards,
        warnings=(ASSUMED_BEHIND, ASSUMED_TYPICAL),
    )


def _is_draw(holding: HoldemHolding, *, has_outs: bool) -> bool:
    if not holding.board:
        ranks = ranks_in(holding.hand)
        return ranks.bit_count() == 1 and ranks < 1 << JACK
    return has_outs and (
        holding.label < Label.TOP_PAIR or not DRAWS_TO_ONE_CARD.isdisjoint(holding.draws())
    )


def read_against_anyone(workspace: Workspace, holding: Holding, options: Options) -> Reading:
    """Return the share at showdown against a random hand, which no real bettor is weaker than."""
    anyone = engine_for(holding.rules).read_player("random", holding.rules)
    equity, error = find_share(workspace, holding, [anyone], options)
    return Reading(Prospect(equity, equity), std_error=error, warnings=(ASSUMED_RANDOM,))


def count_outs(holding: Holding, street: Street, *, count_pair_outs: bool) -> Reading:
    """Return the chances of a hand that is behind now, and wins whenever an out comes."""
    outs = holding.drawing_outs if holding.board else 0
    if count_pair_outs or not holding.board:
        outs |= holding.pair_outs
    prospect = Prospect.of_outs(outs.bit_count(), holding.unseen.bit_count(), street)
    if holding.board and holding.is_made:  # the chance of improving is not its equity
        prospect = prospect._replace(equity=None, is_made=True)
    warnings = (ASSUMED_BEHIND, _LOW_IGNORED) if holding.rules.game.has_low else (ASSUMED_BEHIND,)
    return Reading(
        prospect, Fraction(outs.bit_count()), outs if holding.board else None, warnings=warnings
    )
