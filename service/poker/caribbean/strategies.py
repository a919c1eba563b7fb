"""Which hands call against which upcards."""

from enum import StrEnum

import numpy as np

from service.poker.card_reader import read_cards
from service.poker.cards import JACK, KING, QUEEN, RANKS, lanes_of_each, mask_of
from service.poker.caribbean.dealer import (
    HAND_SIZE,
    LOSE,
    NOT_QUALIFIED,
    TIE,
    WIN,
    weakest_qualifier,
)
from service.poker.caribbean.enumeration import Deals
from service.poker.caribbean.hand import strength_of
from service.poker.caribbean.paytables import FOLD, call_net
from service.poker.compiled import Array, Floats, kernel, step
from service.poker.evaluator import LEVEL_SHIFT
from service.poker.rules import Category


class Strategy(StrEnum):
    OPTIMAL = "optimal"
    THREE_RULES = "three_rules"
    AKJ83 = "akj83"
    MATCH_UPCARD = "match_upcard"
    ANY_PAIR = "any_pair"
    ACE_KING = "ace_king"
    ALWAYS = "always"


def calls(deals: Deals, strategy: Strategy, gains: list[float]) -> Array:
    """Whether to call, in shape (situations, upcard ranks). `gains` is by category."""
    situations = np.diff(deals.starts)
    if strategy is not Strategy.OPTIMAL:
        by_strength = np.broadcast_to(_rule_of_thumb(deals, strategy), (len(situations), RANKS))
        return by_strength.repeat(situations, axis=0)
    gain = np.array(gains)[deals.strengths >> LEVEL_SHIFT].repeat(situations)
    return _worth_calling(deals.counts, gain)


_call_net = step(call_net)


@kernel("int32[:, :, ::1]", "float64[::1]")
def _worth_calling(counts: Array, gains: Floats) -> Array:
    calling = np.empty((len(gains), RANKS), np.bool_)
    for situation, gain in enumerate(gains):
        for upcard in range(RANKS):
            not_qualified, wins = (
                counts[NOT_QUALIFIED, situation, upcard],
                counts[WIN, situation, upcard],
            )
            ties, losses = counts[TIE, situation, upcard], counts[LOSE, situation, upcard]
            fold_net = FOLD * (not_qualified + wins + ties + losses)
            calling[situation, upcard] = _call_net(not_qualified, wins, losses, gain) >= fold_net
    return calling


def _rule_of_thumb(deals: Deals, strategy: Strategy) -> Array:
    """One row for each strength, with a column for each upcard rank or one for all."""
    strengths = deals.strengths[:, None]
    upcards = np.arange(RANKS)
    held_ranks = np.bitwise_or.reduce(lanes_of_each(deals.hands), axis=1)
    holds = held_ranks[:, None] >> upcards & 1 == 1
    pair = strengths >> LEVEL_SHIFT >= Category.PAIR
    ace_king = strengths >= weakest_qualifier()
    queen, jack = holds[:, [QUEEN]], holds[:, [JACK]]
    below_fourth_card = holds.cumsum(axis=1) <= HAND_SIZE - 4
    by_three_rules = (
        holds & (upcards < KING)
        | (upcards >= KING) & (queen | jack)
        | ~holds & queen & below_fourth_card
    )
    rules: dict[Strategy, Array] = {
        Strategy.THREE_RULES: pair | ace_king & by_three_rules,
        Strategy.AKJ83: strengths >= strength_of(mask_of(read_cards("AsKhJd8c3s"))),
        Strategy.MATCH_UPCARD: pair | ace_king & holds,
        Strategy.ANY_PAIR: pair,
        Strategy.ACE_KING: ace_king,
        Strategy.ALWAYS: np.ones_like(pair),
    }
    return rules[strategy]
