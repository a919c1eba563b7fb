"""A hand's chances on one street of a ledger, from its cards."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from service.poker.core.arrays import FloatRows
from service.poker.core.errors import Warnings
from service.poker.core.holding import Holding
from service.poker.core.tally import Options
from service.poker.core.variants import Street
from service.poker.money.ledger import Price, Prospect
from service.queries.engines import engine_for
from service.queries.outlook import Opponents, find_outlook, find_share, original_cards
from service.workspace.work import Workspace

ASSUMED_BEHIND = (
    "assumed_behind",
    "With no opponent named, the hand is taken to be behind now, and to win whenever an out "
    "comes. Name `opponents` to count what they can do.",
)
ASSUMED_RANDOM = (
    "assumed_random",
    "With no opponent named, this call is priced against one random hand. Real bets come from "
    "stronger ranges, so name `opponents`.",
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


def read_alone(
    workspace: Workspace, holding: Holding, price: Price, *, count_pair_outs: bool
) -> Reading:
    is_made = bool(holding.board) and holding.is_made
    if price.street is Street.RIVER and is_made:
        return Reading(Prospect(Fraction(0), None, is_made=True), warnings=(ASSUMED_BEHIND,))
    if price.goes_to_showdown and price.street in (Street.PREFLOP, Street.RIVER):
        anyone = engine_for(holding.rules).read_player("random", holding.rules)
        equity, error = find_share(workspace, holding, [anyone], Options())
        return Reading(Prospect(equity, equity), std_error=error, warnings=(ASSUMED_RANDOM,))

    return count_outs(holding, price.street, count_pair_outs=count_pair_outs)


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
