"""Check a line of play that a caller wrote, and fit it to a tree."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf, isclose

from service.poker.betting.situation import Move
from service.poker.betting.state import BettingState, Play
from service.poker.betting.tree import Line, Menu, place_among
from service.poker.core.errors import Cause, InputError, Path


def follow(
    state: BettingState, menu: Menu, plays: Sequence[Play], paths: Sequence[Path], unit: Fraction
) -> tuple[Line, Line]:
    """Return the line in the state's unit, and the part of it up to the last play off the menu.

    `plays` are in money, of which `unit` is one. `paths` say where each was written.
    """
    line: list[Play] = []
    added = 0
    for written, path in zip(plays, paths, strict=True):
        play = legal_play(state, written, unit, path)
        place = place_among(offered := menu(state), play)
        line.append(play if place < 0 else offered[place])
        added = len(line) if place < 0 else added
        state = state.after(line[-1])
    return tuple(line), tuple(line[:added])


def legal_play(state: BettingState, play: Play, unit: Fraction, path: Path) -> Play:
    """Return a play in the state's unit, cut to the stack. Raises `InputError`."""
    if 0 < play.total < inf:  # in fractions, so that money at any scale gives the very same tree
        play = play._replace(total=float(Fraction(repr(play.total)) / unit))
    if fault := _fault_in(state, play, float(unit)):
        raise InputError(fault, *path, cause=Cause.CONFLICT)
    return state.raise_to(play.total) if play.total else play


def _fault_in(state: BettingState, play: Play, unit: float) -> str | None:
    if state.is_over:
        return "The betting on this street is over, so no action can follow."
    sized = Move.RAISE if state.bet else Move.BET
    if not state.to_call and play.move not in (Move.CHECK, sized):
        if play.move is Move.BET:
            return "The big blind is the first bet, so the player must check or raise."
        return f"There is no bet to {play.move}. Check, or {sized}."
    if state.to_call and play.move in (Move.CHECK, Move.BET):
        choices = "fold, call or raise" if state.can_raise else "fold or call"
        return f"There is {state.to_call * unit:,.12g} to call, so the player must {choices}."
    if play.total and not state.can_raise:
        if state.is_reopened:
            return "The bet is all-in, so it cannot be raised. Fold or call."
        return "An all-in for less than a full raise does not reopen the betting. Fold or call."
    if play.total and play.total < state.least_total and not isclose(play.total, state.least_total):
        least = f"{state.least_total * unit:,.12g}"
        return f"A {sized} gives the total, which must be at least {least} here."
    return None
