"""`oddsmith fit`: fit the typical player to hands, and print the numbers."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from service.commands.cores import run_in_order
from service.commands.tables import json_of_numbers
from service.commands.terminal import reading_hands, say
from service.histories.settlement import Played
from service.review.decisions.observed_habits import ObservedHabits, can_be_read
from service.review.fit import FEWEST_HANDS, cross_validate, fit_numbers
from service.review.reading.filters import Filters
from service.review.reading.passes import Pass


def print_fit(
    paths: Sequence[Path], filters: Filters, credit: Sequence[str], folds: int | None, jobs: int
) -> bool:
    """Return whether there were enough hands."""
    with reading_hands(paths, "jsonl", filters, 1) as terminal:
        job = Pass(terminal.reading, None, ObservedHabits, lambda played, _: played)
        items: Iterator[Played] = terminal.sound(job.items(ObservedHabits()))
        hands = [played for played in items if can_be_read(played.hand)]
    open_hands = [played for played in hands if all(played.cards) and played.hand.board]
    if len(open_hands) < FEWEST_HANDS:
        say(
            f"A fit needs {FEWEST_HANDS} no-limit hold'em hands with a flop and every player's "
            f"cards. These files have {len(open_hands)}."
        )
        return False
    if folds and len({played.hand.file for played in open_hands}) < folds:
        say(f"{folds} folds need at least {folds} files of hands with every player's cards.")
        return False
    if folds:
        open_hands = [played for played in hands if all(played.cards)]
        for name, score in cross_validate(open_hands, folds, partial(run_in_order, jobs)).items():
            say(f"{name}: {round(score, 4):g}")
    sys.stdout.write(json_of_numbers({"credit": credit, **fit_numbers(hands)}))
    return True
