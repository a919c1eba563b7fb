"""Deal a hand that is only a draw, and put its spot into words."""

from fractions import Fraction
from functools import cache

from service.poker.core.cards import cards_text, mask_of, rank_of
from service.poker.core.variants import HOLDEM, Game, Street
from service.poker.holdem.holding import HoldemHolding
from service.poker.holdem.holes import HOLE_OF_MASK
from service.poker.holdem.ranges.reader import read_player
from service.queries.delta.answer import AnsweredStreet
from service.queries.delta.line import Line
from service.queries.drills.dealing import Dice

POTS = {Street.FLOP: (12, 24, 36, 48), Street.TURN: (24, 36, 48, 60, 96)}
BETS = [Fraction(twelfths, 12) for twelfths in (3, 4, 6, 8, 9, 12, 15)]  # in pots
_PLAYED = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,97s+,86s+,75s+,65s,54s,ATo+,KTo+,QTo+,JTo"
_DRAW_NAMES = {"open_ended": "an open-ended straight draw"}


@cache
def _played() -> frozenset[int]:
    return frozenset(read_player(_PLAYED, Game.HOLDEM).holes.tolist())


def deal_hand(dice: Dice, known: list[int]) -> list[int]:
    """Return a hand that people play."""
    while HOLE_OF_MASK[mask_of(hand := dice.deal(2, known))] not in _played():
        pass
    return sorted(hand, key=rank_of, reverse=True)


def deal_draw(dice: Dice, street: Street) -> tuple[list[int], list[int]]:
    """Return a draw with no pair, and an unpaired board."""
    while True:
        hand = deal_hand(dice, [])
        board = dice.deal(street.board_cards, hand)
        if len({rank_of(card) for card in hand + board}) == len(hand + board):
            own = HoldemHolding(HOLDEM, mask_of(hand), mask_of(board))
            if own.has_nothing_yet and own.has_draw:
                return hand, board


def ask(line: Line, theirs: str, hand: list[int], seat: str = "") -> str:
    [(street, bet, *_)] = line.streets
    behind = (line.stack or bet) - bet
    does = f"bets {bet}, with {behind} more behind" if behind else f"goes all-in for {bet}"
    return (
        f"You hold {cards_text(hand, ' ')}{seat}, and the board on the {street} is "
        f"{cards_text(line.board, ' ')}. The pot is {line.pot}. Your opponent, whom you put on "
        f"{theirs}, {does}. Do you call or fold?"
    )


def outs_and_price(line: Line, street: AnsweredStreet) -> str:
    """Return two sentences: the draw with its outs, and its chance beside the price."""
    holding, entry = HoldemHolding(HOLDEM, line.hand, mask_of(line.board)), street.entry
    draws = " and ".join(
        _DRAW_NAMES.get(draw, f"a {draw.replace('_', ' ')}") for draw in holding.draws()
    )
    outs = f"{float(street.chances.outs or 0):.1f}".removesuffix(".0")
    when = "by the river" if entry.price.all_in else "on the next card"
    return (
        f"You have {draws}, worth {outs} clean outs against those hands. That wins "
        f"{float(entry.probability):.1%} of the time {when}, and the price needs "
        f"{float(entry.call.required_equity):.1%}."
    )
