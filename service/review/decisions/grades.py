"""What a decision cost, and its grade."""

from service.poker.betting.situation import Move
from service.poker.core.cards import TEN, ranks_in
from service.poker.core.holding import DRAWS_TO_ONE_CARD, Holding
from service.poker.core.variants import Street
from service.poker.holdem.holding import HoldemHolding
from service.poker.holdem.labels import Label
from service.poker.money.advice import Advice, Judgement
from service.review.records.decision import Decision, Grade, RangeBasis

MISTAKE = 0.1  # of the pot


def cost_of(move: Move, judgement: Judgement | None, holding: Holding) -> float:
    if judgement is None or move is Move.RAISE:
        return 0.0
    if move is Move.FOLD:
        return max(0.0, float(min(judgement)))
    if judgement.advice is Advice.FOLD and _has_nothing_on_flop(holding):
        return float(-min(judgement))
    return max(0.0, float(-max(judgement)))


def _has_nothing_on_flop(holding: Holding) -> bool:
    """With no pair, no draw and no card above a nine, a call cannot count on two free cards."""
    return (
        isinstance(holding, HoldemHolding)
        and holding.board.bit_count() == Street.FLOP.board_cards
        and holding.label is Label.NOTHING
        and ranks_in(holding.hand) < 1 << TEN
        and DRAWS_TO_ONE_CARD.isdisjoint(holding.draws())
    )


def grade_of(decision: Decision) -> Grade | None:
    move, is_costly = decision.action, decision.cost >= MISTAKE * decision.pot
    if decision.advice is None or move is Move.RAISE:
        return None
    if decision.basis is RangeBasis.RANDOM:
        return Grade.MISTAKE if is_costly and move is Move.CALL else None
    if is_costly:
        return Grade.MISTAKE
    advised = Advice.CALL if move is Move.CALL else Advice.FOLD
    return Grade.GOOD if decision.advice is advised else Grade.CLOSE
