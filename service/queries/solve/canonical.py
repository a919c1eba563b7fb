"""The class of a question: the same spot in any suits, and at any scale of money."""

from hashlib import sha256
from math import inf
from typing import NamedTuple

import numpy as np

from service.poker.betting.lines import follow
from service.poker.betting.state import Play
from service.poker.betting.tree import Line
from service.poker.core.arrays import Array, Floats, Ints
from service.poker.core.cards import mask_of, mask_text
from service.poker.core.errors import InputError, NoLegalDealError, Path
from service.poker.core.range_grammar import FULL_WEIGHT
from service.poker.core.symmetry import RENAMINGS, canonical_renamings, rename
from service.poker.holdem.holes import HOLE_MASKS, HOLE_OF_MASK, RENAMED_HOLES
from service.poker.holdem.ranges.model import Range
from service.poker.solvers.postflop.blockers import unblocked
from service.poker.solvers.postflop.plan import Terms
from service.poker.solvers.postflop.spot import Lock, PostflopSpot
from service.queries.equity import clear_of
from service.queries.solve.cost import afford_plan
from service.queries.solve.question import SolveQuestion
from service.workspace.work import Workspace


class Canonical(NamedTuple):
    spot: PostflopSpot
    line: Line
    holes: Ints  # each of the caller's holes' place in the spot


def canonical_spot(workspace: Workspace, question: SolveQuestion) -> Canonical:
    board, pot, rake = mask_of(question.board), question.pot, question.rake
    renaming, weights = _canonical_weights(question, board)
    holes, sizes = RENAMED_HOLES[renaming], tuple(question.sizes().values())
    cap = inf if rake.cap is None else float(rake.cap / pot)
    terms = Terms(question.street, float(question.stack / pot), sizes, float(rake.rate), cap)
    opening, menu = terms.opening, sizes[0].plays_at
    plays: dict[Path, Play] = {("line", step): play for step, play in enumerate(question.line)}
    if question.add:
        plays["add",] = question.add
    line, added = follow(opening, menu, list(plays.values()), list(plays), pot)
    line, lines, locks = line[: len(question.line)], {added}, []
    for index, (lock, own) in enumerate(zip(question.locks, weights[2:], strict=True)):
        steps = [("locks", index, "line", step) for step in range(len(lock.line))]
        (*before, play), added = follow(
            opening, menu, [*lock.line, lock.play], [*steps, ("locks", index, "action")], pot
        )
        lines.add(added)
        locks.append(Lock(tuple(before), play, own))
    plan = afford_plan(workspace, terms._replace(added=tuple(sorted(filter(None, lines)))))
    guests: tuple[list[int], list[int]] = [], []
    if question.hand:
        state = plan.root.after(line).state
        seat = (0 if state.is_over else state.seat) if question.seat is None else question.seat
        guests[seat].append(hole := int(holes[HOLE_OF_MASK[mask_of(question.hand)]]))
        if not unblocked(weights[1 - seat])[hole]:
            raise InputError("Shares a card with every hand of the other range.", "hand")
    board = rename(board, RENAMINGS[renaming])
    spot = PostflopSpot(question.rules, board, list(weights[:2]), plan, locks, guests=guests)
    return Canonical(spot, line, holes)


def key_of(spot: PostflopSpot, target: float) -> str:
    """It holds every amount in full, since those decide the tree."""
    locked = [lock[:2] for lock in spot.locks]
    name = repr((spot.rules.name, spot.board, spot.plan.terms, locked, spot.is_fast, target))
    tables = (*spot.weights, *spot.holes, *(lock.weights for lock in spot.locks))
    return "solve:" + sha256(name.encode() + b"".join(map(bytes, tables))).hexdigest()


def _canonical_weights(question: SolveQuestion, board: int) -> tuple[int, Array]:
    """Return a place in `RENAMINGS`, and each range and lock by hole after that renaming."""
    ranges = [
        clear_of(hands, board, f"the board, {mask_text(board)}", ("ranges", player))
        for player, hands in enumerate(question.ranges)
    ]
    weights = np.array(
        [each.weight_of_every_hole() / FULL_WEIGHT for each in ranges]
        + [_locked_weights(lock.hands, board) for lock in question.locks]
    )
    if not weights[0] @ unblocked(weights[1]):
        raise NoLegalDealError(
            "Every hand of one range shares a card with all of the other's.", "ranges"
        )
    forms = {place: np.empty_like(weights) for place in canonical_renamings([board])}
    for place, form in forms.items():
        form[:, RENAMED_HOLES[place]] = weights
    renaming = min(forms, key=lambda place: forms[place].tobytes())
    return renaming, forms[renaming]


def _locked_weights(hands: Range, board: int) -> Floats:
    """Every hand that the range names is locked, at a weight of 0 too."""
    weights = hands.weight_of_every_hole() / FULL_WEIGHT
    is_named = weights > 0
    is_named[list(hands.zeroed)] = True
    return np.where(is_named & (HOLE_MASKS & board == 0), weights, np.nan)
