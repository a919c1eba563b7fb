"""Outs from cards, for the outs route and for the streets of a ledger."""

from fractions import Fraction
from functools import partial

from service.poker.core.cards import mask_text
from service.poker.core.variants import Rules, Street
from service.poker.holdem.outs import Holding, Lead, lead_after_next_street, lead_work
from service.poker.holdem.ranges.model import Range
from service.poker.money.ledger import Draw
from service.queries.equity import clear_of, showdown_chance
from service.queries.workspace import MILLISECOND, Workspace

_READING_WORK = MILLISECOND // 4


def read_holding(
    workspace: Workspace, rules: Rules, hand: int, board: int, dead: int, opponent: Range | None
) -> Holding:
    workspace.spend(_READING_WORK)
    if opponent is not None:
        known = hand | board | dead
        opponent = clear_of(opponent, known, mask_text(known), ("opponent",))
    return Holding(rules, hand, board, dead, opponent)


def find_lead(workspace: Workspace, holding: Holding, opponent: Range) -> Lead:
    workspace.spend(lead_work(holding, opponent))
    return lead_after_next_street(holding, opponent)


def draw_from_cards(
    workspace: Workspace, holding: Holding, street: Street, *, count_pair_outs: bool
) -> Draw:
    unseen = holding.unseen.bit_count()
    if holding.opponent is None:
        outs = holding.drawing_outs() if holding.board else 0
        if count_pair_outs or not holding.board:
            outs |= holding.pair_outs()
        return Draw.of_outs(Fraction(outs.bit_count()), unseen, street)
    lead = find_lead(workspace, holding, holding.opponent).chance.fraction
    showdown = partial(showdown_chance, workspace, holding, holding.opponent)
    return Draw(lead * unseen if holding.board else None, lead, lambda: showdown().fraction)
