"""Which hands call against which upcards."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from service.poker.caribbean.dealer import HAND_SIZE
from service.poker.caribbean.enumeration import Deals
from service.poker.caribbean.hand import strength_of
from service.poker.caribbean.paytables import FOLD, STUD, Outcomes, TableRules
from service.poker.core.arrays import Array, Ints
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
        by_strength = np.zeros((len(situations), RANKS), bool)
        for rule in rules_of_thumb(deals.hands, deals.strengths, strategy):
            by_strength |= rule.calls
        return by_strength.repeat(situations, axis=0)
    counts = (Outcomes(*deals.counts[:, deals.situations_of(each)]) for each in Category)
    return np.concatenate(
        [
            table.net(outcomes, category) >= FOLD * sum(outcomes)
            for category, outcomes in zip(Category, counts, strict=True)
        ]
    )


class Rule(NamedTuple):
    sentence: str
    calls: Array  # a row for each hand, with a column for each upcard rank or one for all


def rules_of_thumb(hands: Ints, strengths: Ints, strategy: Strategy) -> list[Rule]:
    """Return a strategy's reasons to call. A hand that has none of them folds."""
    strengths = strengths[:, None]
    upcards = np.arange(RANKS)
    held_ranks = np.bitwise_or.reduce(lanes_of_each(hands), axis=1)
    holds = (held_ranks[:, None] >> upcards) & 1 == 1
    pair = strengths >> LEVEL_SHIFT >= Category.PAIR
    ace_king = strengths >= STUD.qualifier
    queen, jack = holds[:, [QUEEN]], holds[:, [JACK]]
    below_fourth_card = holds.cumsum(axis=1) <= HAND_SIZE - 4
    any_pair = Rule("Call with a pair or better.", pair)
    akj83 = strengths >= strength_of(mask_of(read_cards("AsKhJd8c3s")))
    rules = {
        Strategy.THREE_RULES: [
            any_pair,
            Rule(
                "Call with ace-king when the upcard is a queen or lower and matches one of your "
                "cards.",
                ace_king & holds & (upcards < KING),
            ),
            Rule(
                "Call with ace-king when the upcard is an ace or a king and you hold a queen or a "
                "jack.",
                ace_king & (upcards >= KING) & (queen | jack),
            ),
            Rule(
                "Call with ace-king-queen when the upcard matches none of your cards and is below "
                "your fourth-highest.",
                ace_king & ~holds & queen & below_fourth_card,
            ),
        ],
        Strategy.AKJ83: [Rule("Call with A-K-J-8-3 or better.", akj83)],
        Strategy.MATCH_UPCARD: [
            any_pair,
            Rule("Call with ace-king when the upcard matches one of your cards.", ace_king & holds),
        ],
        Strategy.ANY_PAIR: [any_pair],
        Strategy.ACE_KING: [Rule("Call with ace-king or better.", ace_king)],
        Strategy.ALWAYS: [Rule("Call with every hand.", np.ones_like(pair))],
    }
    return rules[strategy]


def reason_to_fold(strength: int, strategy: Strategy) -> str:
    if strategy is Strategy.AKJ83:
        return "Fold anything below A-K-J-8-3."
    if strategy is Strategy.ANY_PAIR:
        return "Fold anything below a pair."
    if strength < STUD.qualifier:
        return "Fold anything below ace-king."
    if strategy is Strategy.MATCH_UPCARD:
        return "Fold ace-king when the upcard matches none of your cards."
    return "Fold ace-king when none of the three rules for calling with it holds."
