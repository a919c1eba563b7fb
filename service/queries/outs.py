"""A hand's outs: by what they make, or against opponents."""

from fractions import Fraction
from typing import NamedTuple

from service.poker.core.cards import cards_in, mask_of
from service.poker.core.chance import Chance
from service.poker.core.contest import ROUNDING
from service.poker.core.errors import InputError
from service.poker.core.holding import Holding
from service.poker.core.outlook import NextCard
from service.poker.core.symmetry import rename
from service.poker.core.tally import Options
from service.queries.outlook import Opponents, find_outlook
from service.workspace.work import MILLISECOND, Workspace

_NUTS_WORK = MILLISECOND


class Contested(NamedTuple):
    split_outs: int
    tainted_outs: int
    discounted_outs: Fraction
    lead_now: Fraction
    cards: dict[int, NextCard]  # highest first
    std_error: float


class Outs(NamedTuple):
    """Sets of cards are masks."""

    outs: int
    nut_outs: int
    next_street: Chance
    by_river: Chance
    contested: Contested | None  # with opponents


def find_outs(workspace: Workspace, holding: Holding, opponents: Opponents) -> Outs:
    workspace.spend(_NUTS_WORK)
    if opponents:
        return _against(workspace, holding, opponents)
    outs = holding.drawing_outs
    chances = holding.chance_of(outs, 1), holding.chance_of(outs, holding.cards_to_river)
    return Outs(outs, holding.nut_outs(outs), *chances, None)


def _against(workspace: Workspace, holding: Holding, opponents: Opponents) -> Outs:
    outlook, renaming = find_outlook(workspace, holding, opponents, Options())
    if outlook.now is None or outlook.next_street is None:
        raise InputError("Outs need a flop or a turn.", "board")
    by_slot = outlook.next_cards()
    by_card = {
        card: by_slot[rename(1 << card, renaming).bit_length() - 1]
        for card in cards_in(holding.unseen)
    }
    leads = {card: each.lead for card, each in by_card.items() if each.lead is not None}
    fair_share = 1 / (1 + len(opponents))
    ahead = mask_of(card for card, lead in leads.items() if lead > 0.5 + ROUNDING)
    behind = mask_of(card for card, lead in leads.items() if lead < fair_share - ROUNDING)
    are_counts = not (outlook.std_error or any(player.is_weighted for player in opponents))
    return Outs(
        outs=ahead,
        nut_outs=holding.nut_outs(ahead),
        next_street=outlook.next_street.chance(are_counts=are_counts),
        by_river=outlook.showdown.chance(are_counts=are_counts),
        contested=Contested(
            split_outs=mask_of(leads) & ~(ahead | behind),
            tainted_outs=holding.drawing_outs & behind,
            discounted_outs=outlook.next_street.share * holding.unseen.bit_count(),
            lead_now=outlook.now.share,
            cards=by_card,
            std_error=outlook.std_error,
        ),
    )
