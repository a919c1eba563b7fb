"""The chance that a number of outs comes in."""

from fractions import Fraction
from math import comb, prod

from service.poker.core.chance import Chance
from service.poker.core.variants import Game, Rules, Street


def usual_unseen(rules: Rules, street: Street) -> int:
    return rules.game.deck.bit_count() - rules.hole_cards - street.board_cards


def hit_chance(outs: Fraction | int, unseen: int, cards: int) -> Chance:
    """At least one out among `cards` cards. Outs may be fractional."""
    miss = prod(Fraction(max(0, unseen - outs - seen), unseen - seen) for seen in range(cards))
    total = comb(unseen, cards)
    return Chance((1 - miss) * total, total, is_count=outs.denominator == 1)


def rule_of_thumb(outs: Fraction, cards: int, game: Game) -> Fraction:
    return min(Fraction(1), outs * cards * Fraction(3 if game is Game.SHORT_DECK else 2, 100))
