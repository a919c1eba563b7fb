"""Read the hands that the typical player is fitted to."""

import sys
from collections.abc import Sequence
from pathlib import Path

from service.commands.terminal import reading_hands, say
from service.histories.settlement import Played
from service.review.decisions.observed_habits import can_be_read
from service.review.reading.filters import Filters
from service.review.reading.passes import Study

_FEWEST_HANDS = 500  # with every card known: far fewer would fit noise


class _Hands(list[Played]):
    def merge(self, other: "_Hands") -> None:
        self.extend(other)


class _Collecting(Study[_Hands]):
    def new_kept(self) -> _Hands:
        return _Hands()

    def take(self, played: Played, kept: _Hands) -> None:
        if can_be_read(played.hand):
            kept.append(played)


def read_hands_to_fit(paths: Sequence[Path], filters: Filters, folds: int | None) -> list[Played]:
    """Return none, and say why, if they are too few."""
    with reading_hands(paths, "jsonl", filters, 1) as terminal:
        study = _Collecting(terminal.reading, None)
        sys.stdout.writelines(terminal.sound(study.lines()))
    hands = study.kept
    open_hands = [played for played in hands if all(played.cards) and played.hand.board]
    if len(open_hands) < _FEWEST_HANDS:
        say(
            f"A fit needs {_FEWEST_HANDS} no-limit hold'em hands with a flop and every player's "
            f"cards. These files have {len(open_hands)}."
        )
        return []
    if folds and len({played.hand.file for played in open_hands}) < folds:
        say(f"{folds} folds need at least {folds} files of hands with every player's cards.")
        return []
    return hands
