"""Check a line of play that a caller wrote, and fit it to the tree."""

from collections.abc import Sequence
from math import isclose

from service.poker.betting.situation import Move
from service.poker.betting.state import BettingState, Play
from service.poker.core.errors import Cause, InputError, Path
from service.poker.solvers.postflop.tree import Line, Sizes, place_among


def follow(
    state: BettingState, sizes: Sizes, plays: Sequence[Play], paths: Sequence[Path], pot: float
) -> tuple[Line, Line]:
    """Return the line in pots, and as much of it as it takes to add the sizes that the tree lacks.

    `plays` are in money, of which `pot` is one pot. `paths` say where each was written.
    """
    line: list[Play] = []
    added = 0
    for play, path in zip(plays, paths, strict=True):
        play = play._replace(total=play.total / pot)
        if fault := _fault_in(state, play, pot):
            raise InputError(fault, *path, cause=Cause.CONFLICT)
        play, offered = state.raise_to(play.total) if play.total else play, sizes.plays_at(state)
        place = place_among(offered, play)
        line.append(play if place < 0 else offered[place])
        added = len(line) if place < 0 else added
        state = state.after(line[-1])
    return tuple(line), tuple(line[:added])


def _fault_in(state: BettingState, play: Play, pot: float) -> str | None:
    if state.is_over:
        return "The betting on this street is over, so no action can follow."
    if not state.to_call:
        is_allowed = play.move in (Move.CHECK, Move.BET)
        return None if is_allowed else f"There is no bet to {play.move}. Check, or bet."
    if play.move in (Move.CHECK, Move.BET):
        return (
            f"There is {state.to_call * pot:,.12g} to call, so the player must fold, call or raise."
        )
    if play.move is Move.RAISE and not state.can_raise:
        return "The bet is all-in, so it cannot be raised."
    if play.total and play.total < state.least_total and not isclose(play.total, state.least_total):
        return (
            f"A raise gives the total, which must be at least {state.least_total * pot:,.12g} here."
        )
    return None
