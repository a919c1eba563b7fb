"""Drills for a draw that faces a bet from a made hand.

The opponent's ranks are named, so each answer is exact, and no refit of the typical player can
change a seed's spots.
"""

from fractions import Fraction

from service.poker.core.cards import RANK_NAMES, cards_text, mask_of, rank_of
from service.poker.core.holding import DRAWS_TO_ONE_CARD
from service.poker.core.variants import HOLDEM, Game, Street
from service.poker.holdem.holding import HoldemHolding
from service.poker.holdem.holes import HOLE_OF_MASK
from service.poker.holdem.labels import Label
from service.poker.holdem.ranges.reader import read_player
from service.poker.money.advice import Advice
from service.queries.delta import Line, LineStreet, keep_ledger
from service.queries.drills.dealing import DECK, Dice, Drill
from service.queries.questions import CallQuestion
from service.workspace.work import MILLISECOND, LocalWorkspace, Workspace

_PLAYED = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,97s+,86s+,75s+,65s,54s,ATo+,KTo+,QTo+,JTo"
_POTS = {Street.FLOP: (12, 24, 36, 48), Street.TURN: (24, 36, 48, 60, 96)}
_BETS = [Fraction(twelfths, 12) for twelfths in (3, 4, 6, 8, 9, 12, 15)]  # in pots
_NARROWEST, _WIDEST_CLOSE = 0.01, 0.06  # in pots
_WORK = 20 * MILLISECOND


def deal_drill(workspace: Workspace, dice: Dice, *, close: bool) -> Drill:
    workspace.spend(_WORK)
    answer, street = dice.pick([Advice.CALL, Advice.FOLD]), dice.pick(list(_POTS))
    played = set(read_player(_PLAYED, Game.HOLDEM).holes.tolist())
    while True:
        hand, board, theirs = _deal_cards(dice, street, played)
        pot, tried = dice.pick(_POTS[street]), LocalWorkspace()
        opponent = read_player(theirs, Game.HOLDEM)
        for bet in dict.fromkeys(int(pot * dice.pick(_BETS)) for _ in range(3)):
            behind = dice.pick([0, 1, 2, 3, 4, 6]) * pot
            streets, stack = [LineStreet(street, Fraction(bet))], Fraction(bet + behind)
            line = Line(
                Fraction(pot), streets, stack, hand=mask_of(hand), board=board, opponents=[opponent]
            )
            ledger = keep_ledger(tried, line)
            [judgement] = ledger.judgements
            if judgement is None or judgement.advice is not answer:
                continue
            margin = float(min(map(abs, judgement)))
            if margin >= _NARROWEST * pot and (margin <= _WIDEST_CLOSE * pot or not close):
                return Drill(
                    _question(line, theirs, hand),
                    (Advice.CALL, Advice.FOLD),
                    answer,
                    margin,
                    CallQuestion(hand, board, ledger.entries[0].price, theirs),
                )


def _deal_cards(dice: Dice, street: Street, played: set[int]) -> tuple[list[int], list[int], str]:
    """Return a draw with no pair, an unpaired board, and the ranks of top pair or better."""
    while True:
        hand = _deal_hand(dice, played, [])
        board = dice.deal(street.board_cards, hand)
        if len({rank_of(card) for card in hand + board}) < len(hand + board):
            continue
        own = HoldemHolding(HOLDEM, mask_of(hand), mask_of(board))
        if not own.can_only_draw or DRAWS_TO_ONE_CARD.isdisjoint(own.draws()):
            continue
        for _ in range(len(DECK)):
            theirs = _deal_hand(dice, played, hand + board)
            label = HoldemHolding(HOLDEM, mask_of(theirs), mask_of(board)).label
            if Label.TOP_PAIR <= label <= Label.SET:
                return hand, board, "".join(RANK_NAMES[rank_of(card)] for card in theirs)


def _deal_hand(dice: Dice, played: set[int], known: list[int]) -> list[int]:
    while HOLE_OF_MASK[mask_of(hand := dice.deal(2, known))] not in played:
        pass
    return sorted(hand, key=rank_of, reverse=True)


def _question(line: Line, theirs: str, hand: list[int]) -> str:
    [(street, bet, *_)] = line.streets
    behind = (line.stack or bet) - bet
    does = f"bets {bet}, with {behind} more behind" if behind else f"goes all-in for {bet}"
    return (
        f"You hold {cards_text(hand, ' ')}, and the board on the {street} is "
        f"{cards_text(line.board, ' ')}. The pot is {line.pot}. Your opponent, whom you put on "
        f"{theirs}, {does}. Do you call or fold?"
    )
