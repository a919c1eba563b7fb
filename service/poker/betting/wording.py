"""A line of betting, as players write it."""

from collections.abc import Iterable, Sequence

from service.poker.betting.situation import Action, Move
from service.poker.core.cards import cards_text
from service.poker.core.variants import Street


def write_line(
    actions: Iterable[Action],
    street: Street,
    board: Sequence[int],
    names: Sequence[str],
    big_blind: float,
) -> str:
    """Return the betting up to a point on `street`, in big blinds. Nobody lists an opening fold."""
    streets: dict[Street, list[str]] = {
        each: [] for each in Street if each.board_cards <= street.board_cards
    }
    entered = set[int]()
    for action in actions:
        move, is_cold = action.move, action.street is Street.PREFLOP and action.seat not in entered
        if move is not Move.POST and not (move is Move.FOLD and is_cold):
            entered.add(action.seat)
            streets[action.street].append(f"{names[action.seat]} {_did(action, big_blind)}")
    parts, dealt = [], 0
    for each, did in streets.items():
        cards, dealt = cards_text(board[dealt : each.board_cards]), each.board_cards
        parts.append(": ".join(filter(None, (cards, ", ".join(did)))))
    return ". ".join(filter(None, parts))


def _did(action: Action, big_blind: float) -> str:
    if action.move is Move.CALL and action.street is Street.PREFLOP and not action.raises:
        return "limps"
    if action.move is not Move.BET and action.move is not Move.RAISE:
        return f"{action.move}s"
    total, is_all_in = (
        (action.invested + action.amount) / big_blind,
        action.amount >= action.stacks[action.seat],
    )
    return f"{action.move}s {round(total, 2):g}{' all-in' * is_all_in}"
