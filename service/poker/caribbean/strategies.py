"""Which hands call against which upcards."""

from enum import StrEnum

import numpy as np

from service.poker.caribbean.dealer import HAND_SIZE, weakest_qualifier
from service.poker.caribbean.enumeration import Deals
from service.poker.caribbean.hand import strength_of
from service.poker.caribbean.paytables import FOLD, Outcomes, TableRules
from service.poker.core.arrays import Array
from service.poker.core.card_reader import read_cards
from service.poker.core.cards import JACK, KING, QUEEN, RANKS, lanes_of_each, mask_of
from service.poker.core.evaluator import LEVEL_SHIFT
from service.poker.core.variants import Category


class Strategy(StrEnum):
    OPTIMAL = "optimal"
    THREE_RULES = "three_rules"
    AKJ83 = "akj83"
    MATCH_UPCARD = "match_upcard"
    ANY_PAIR = "any_pair"
    ACE_KING = "ace_king"
    ALWAYS = "always"


def calls(deals: Deals, strategy: Strategy, table: TableRules) -> Array:
    """Whether to call, in shape (situations, upcard ranks)."""
    if strategy is not Strategy.OPTIMAL:
        situations = np.diff(deals.starts)
        by_strength = np.broadcast_to(_rule_of_thumb(deals, strategy), (len(situations), RANKS))
        return by_strength.repeat(situations, axis=0)
    counts = (Outcomes(*deals.counts[:, deals.situations_of(each)]) for each in Category)
    return np.concatenate(
        [
            table.net(outcomes, category) >= FOLD * sum(outcomes)
            for category, outcomes in zip(Category, counts, strict=True)
        ]
    )


def _rule_of_thumb(deals: Deals, strategy: Strategy) -> Array:
    """One row for each strength, with a column for each upcard rank or one for all."""
    strengths = deals.strengths[:, None]
    upcards = np.arange(RANKS)
    held_ranks = np.bitwise_or.reduce(lanes_of_each(deals.hands), axis=1)
    holds = (held_ranks[:, None] >> upcards) & 1 == 1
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
