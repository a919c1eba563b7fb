"""A hand's chances on one street: against opponents, by its outs, or as the caller gave them."""

from fractions import Fraction
from typing import NamedTuple

from service.poker.core.cards import JACK, ranks_in
from service.poker.core.errors import NeedsOpponentError, NotADrawError, Warnings
from service.poker.core.hitting import usual_unseen
from service.poker.core.holding import Holding
from service.poker.core.outlook import Outlook
from service.poker.core.symmetry import undo_renaming
from service.poker.core.tally import Options
from service.poker.core.variants import Rules, Street
from service.poker.money.ledger import HandKind, Price, Prospect
from service.queries.delta.line import CallLine, LineStreet
from service.queries.engines import engine_for
from service.queries.outlook import Opponents, find_outlook, find_share
from service.workspace.work import Workspace

_ASSUMED_BEHIND = (
    "assumed_behind",
    "With no opponent named, the ledger takes a draw to be behind now, and to win whenever an "
    "out comes. Name `opponents` to count what they can do.",
)
_ASSUMED_RANDOM = (
    "assumed_random",
    "With no opponent named, this call is priced against one random hand, and loses even so. Real "
    "bets come from stronger ranges.",
)


class Chances(NamedTuple):
    prospect: Prospect
    outs: Fraction | None = None
    out_cards: int | None = None
    lead_now: Fraction | None = None
    std_error: float = 0.0
    warnings: Warnings = ()
    outlook: Outlook | None = None
    is_against_opponents: bool = False  # or else a hit is taken to win


def given_chances(street: LineStreet, rules: Rules) -> Chances:
    if street.outs is None:
        return Chances(Prospect(street.probability or Fraction(0), None))
    unseen = usual_unseen(rules, street.street)
    return Chances(Prospect.of_outs(street.outs, unseen, street.street), street.outs)


def count_against(
    workspace: Workspace,
    holding: Holding,
    opponents: Opponents,
    price: Price,
    options: Options,
    *,
    by_flop: bool = True,
) -> Chances:
    """Before the flop, it takes far longer to count `by_flop` than the equity alone."""
    if price.street is Street.PREFLOP and (price.all_in or not by_flop):
        equity, error = find_share(workspace, holding, opponents, options)
        return Chances(Prospect(equity, equity), std_error=error, is_against_opponents=True)
    outlook, renaming = find_outlook(workspace, holding, opponents, options)
    held, has_cards = outlook.hit_and_hold, price.street in (Street.FLOP, Street.TURN)
    return Chances(
        Prospect(held, outlook.showdown.share, hit_and_lose=outlook.hit - held),
        outs=held * holding.unseen.bit_count() if has_cards else None,
        out_cards=undo_renaming(outlook.hit_cards, renaming) if has_cards else None,
        lead_now=outlook.now.share if outlook.now else None,
        std_error=outlook.std_error,
        outlook=outlook,
        is_against_opponents=True,
    )


def count_outs(holding: Holding, street: Street, *, count_pair_outs: bool) -> Chances:
    """Return the chances of a hand that is behind now, and wins whenever an out comes.

    A chance to improve is not a share of the pot, so there is no equity.
    """
    outs = holding.drawing_outs if holding.board else 0
    if holding.rules.game.is_omaha:  # with so many cards out, less than the nuts often loses
        outs = holding.nut_outs(outs, as_players_count=True)
    if count_pair_outs or not holding.board:
        outs |= holding.pair_outs
    hit = Prospect.of_outs(outs.bit_count(), holding.unseen.bit_count(), street).hit_and_hold
    return Chances(
        Prospect(hit, None, kind=_kind_by_cards(holding)),
        Fraction(outs.bit_count()),
        outs if holding.board else None,
        warnings=(_ASSUMED_BEHIND,),
    )


def _kind_by_cards(holding: Holding) -> HandKind:
    if not holding.board:
        return HandKind.DRAW if mines_a_set(holding) else HandKind.UNDEALT
    return HandKind.MADE if holding.is_made else HandKind.DRAW


def mines_a_set(holding: Holding) -> bool:
    ranks = ranks_in(holding.hand)
    return not holding.board and ranks.bit_count() == 1 and ranks < 1 << JACK


def count_own_outs(holding: Holding, street: Street, *, count_pair_outs: bool) -> Chances | None:
    """With nobody named, a made hand and a draw are told from the cards. Else return None."""
    if street is Street.RIVER:
        return None
    chances = count_outs(holding, street, count_pair_outs=count_pair_outs)
    if not holding.board:
        return chances if mines_a_set(holding) else None
    is_drawing = chances.outs and (holding.is_below_top_pair or holding.has_draw)
    return chances if is_drawing or holding.is_made else None


def count_alone(
    workspace: Workspace, line: CallLine, holding: Holding, price: Price, index: int
) -> Chances:
    """For Omaha with nobody named: it has no typical player. `index` is the street's place."""
    if line.rules.game.has_low or price.street is Street.PREFLOP:
        part = "a low" if line.rules.game.has_low else "a hand before the flop"
        raise NeedsOpponentError(
            f"Outs cannot value {part}, and {line.rules.game} has no typical player. Name a range "
            "here, or `random`.",
            "opponents",
        )
    if price.street is Street.RIVER and not price.call.to_call:
        return Chances(Prospect(Fraction(0), None, kind=_kind_by_cards(holding)))
    if price.goes_to_showdown and price.call.to_call:
        anyone = engine_for(holding.rules).read_player("random", holding.rules)
        share, error = find_share(workspace, holding, [anyone], line.options)
        if price.call.ev(share) >= 0:
            raise NeedsOpponentError(
                f"Whether this call pays depends on what the bettor holds, and {line.rules.game} "
                "has no typical player. Name a range here, or `random`.",
                "opponents",
            )
        return Chances(Prospect(share, None), std_error=error, warnings=(_ASSUMED_RANDOM,))
    chances = count_outs(holding, price.street, count_pair_outs=line.count_pair_outs)
    if price.call.to_call and chances.outs == 0 and (chances.prospect.is_draw or not index):
        raise NotADrawError(
            f"The hand has no outs to the nuts on the {price.street}. Name an `opponent`, set "
            "`count_pair_outs`, or give this street's `outs`.",
            *("streets", index),
        )
    return chances
