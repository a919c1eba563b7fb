"""Deal a hand that is only a draw, and put its spot into words."""

from fractions import Fraction
from functools import cache

from service.poker.core.cards import EVERY_SUIT, cards_in, cards_text, mask_of, rank_of, ranks_in
from service.poker.core.holding import Holding
from service.poker.core.variants import HOLDEM, Category, Game, Street
from service.poker.holdem.holding import HoldemHolding
from service.poker.holdem.holes import HOLE_OF_MASK
from service.poker.holdem.ranges.reader import read_player
from service.queries.delta.answer import AnsweredStreet
from service.queries.delta.line import CallLine
from service.queries.dice import Dice

POTS = {Street.FLOP: (12, 24, 36, 48), Street.TURN: (24, 36, 48, 60, 96)}
BETS = [Fraction(twelfths, 12) for twelfths in (3, 4, 6, 8, 9, 12, 15)]  # in pots
_PLAYED = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,97s+,86s+,75s+,65s,54s,ATo+,KTo+,QTo+,JTo"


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


def ask(line: CallLine, theirs: str, hand: list[int], seat: str = "") -> str:
    [(street, bet, *_)] = line.streets
    behind = (line.stack or bet) - bet
    does = f"bets {bet}, with {behind} more behind" if behind else f"goes all-in for {bet}"
    return (
        f"You hold {cards_text(hand, ' ')}{seat}, and the board on the {street} is "
        f"{cards_text(line.board, ' ')}. The pot is {line.pot}. Your opponent, whom you put on "
        f"{theirs}, {does}. Do you call or fold?"
    )


def counted_outs(holding: Holding) -> dict[str, int]:
    """Return the cards of each kind of out, as a learner counts them: none twice."""
    flush = sum(
        1 << card
        for card in cards_in(holding.drawing_outs)
        if holding.category_with(1 << card) > Category.STRAIGHT
    )
    overcards = ranks_in(holding.hand) >> (top := ranks_in(holding.board).bit_length()) << top
    kinds = {
        "to a flush": flush,
        "to a straight": holding.drawing_outs & ~flush,
        f"to pair your overcard{'s' * (overcards.bit_count() > 1)}": holding.pair_outs
        & overcards * EVERY_SUIT,
    }
    return {kind: cards for kind, cards in kinds.items() if cards}


def outs_and_price(line: CallLine, street: AnsweredStreet) -> str:
    """Return two sentences: the outs, and what they are worth beside the price."""
    holding, entry = HoldemHolding(HOLDEM, line.hand, mask_of(line.board)), street.entry
    kinds, hits = counted_outs(holding), street.chances.out_cards or 0
    counted, parts = (
        sum(kinds.values()),
        [f"{cards.bit_count()} {kind}" for kind, cards in kinds.items()],
    )
    count = f"You have {counted.bit_count()} outs" + (
        f": {_listed(parts)}" if parts[1:] else f" {next(iter(kinds))}"
    )
    changes = [
        f"{lost.bit_count()} of those {kind} still leave{'s' * (lost.bit_count() == 1)} you behind"
        for kind, cards in kinds.items()
        if (lost := cards & ~hits)
    ]
    if pairing := (hits & ~counted & holding.pair_outs).bit_count():
        changes.append(f"{pairing} more put{'s' * (pairing == 1)} you ahead by pairing your hand")
    if others := (hits & ~counted & ~holding.pair_outs).bit_count():
        changes.append(
            f"{others} other card{'s' * (others > 1)} put{'s' * (others == 1)} you ahead"
        )
    if street.chances.prospect.hit_and_lose:
        changes.append("a hit can still lose")
    outs = f"{float(street.chances.outs or 0):.1f}".removesuffix(".0")
    worth = f"{_listed(changes)}, so they are worth {outs}" if changes else "all are good"
    when = "with every card to come" if entry.price.all_in else "on the next card"
    return (
        f"{count}. Against those hands {worth}: you win {float(entry.probability):.1%} of the time "
        f"{when}, and the price needs {float(entry.call.required_equity):.1%}."
    )


def _listed(parts: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))
