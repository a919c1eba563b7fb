"""Find every hand of some files before any is read, and choose among the copies of each."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO, Any
from zlib import crc32

from service.histories.files import FileHands, FileReport
from service.histories.hand import Skip
from service.histories.reading import Skipped, skip
from service.histories.room import Found
from service.histories.spool import BATCH_SIZE, Spool

Rank = Callable[[Found], tuple[Any, ...] | None]  # the best copy is the least; None if unsound
Batch = dict[int, Found]  # by their place in it
_SAMPLED = 300  # hands of each room


@dataclass
class Contents:
    """What the files hold. A *place* counts the hands of all the files, spare copies too."""

    files: list[tuple[FileReport, int]] = field(default_factory=list)  # each with its hands
    spares: dict[int, Skipped] = field(default_factory=dict)  # by place
    count: int = 0

    def batches(self) -> Iterator[tuple[list[FileReport], dict[int, Skipped]]]:
        """Yield each hand's file, and the spare copies by their place in the batch."""
        reports = (report for report, hands in self.files for _ in range(hands))
        for first in range(0, self.count, BATCH_SIZE):
            places = range(first, min(self.count, first + BATCH_SIZE))
            spares = {place - first: self.spares[place] for place in places if place in self.spares}
            yield [next(reports) for _ in places], spares


class FoundHands:
    """Neither the choice of a copy nor the sample depends on the order of the files."""

    def __init__(self, files: Iterable[FileHands], rank: Rank, file: IO[bytes] | None) -> None:
        self.contents, self._rank = Contents(), rank
        self._batches = Spool[Found](file)
        self._batch: list[Found] = []
        self._samples = defaultdict[str, list[tuple[int, str, Found]]](list)
        chosen: dict[str, int] = {}
        for report, hands in files:
            first = self.contents.count
            for found in hands:
                if (
                    found.key
                    and chosen.setdefault(found.key, self.contents.count) != self.contents.count
                ):
                    chosen[found.key] = self._choose(chosen[found.key], found)
                self._add(found)
            self.contents.files.append((report, self.contents.count - first))
        if self._batch:
            self._batches.append(self._batch)

    def batches(self) -> Iterator[Batch]:
        """Yield the hands in order, without the spare copies."""
        for number, batch in enumerate(self._batches):
            first, spares = number * BATCH_SIZE, self.contents.spares
            yield {place: found for place, found in enumerate(batch) if first + place not in spares}

    def sample(self) -> list[Found]:
        return [
            found for room in sorted(self._samples) for *_, found in _first(self._samples[room])
        ]

    def _add(self, found: Found) -> None:
        self._batch.append(found)
        self.contents.count += 1
        if len(self._batch) == BATCH_SIZE:
            self._batches.append(self._batch)
            self._batch = []
        sample = self._samples[found.room]
        sample.append(
            (crc32((found.key or found.text).encode(errors="replace")), found.text, found)
        )
        if len(sample) > 4 * _SAMPLED:
            sample[:] = _first(sample)

    def _choose(self, place: int, new: Found) -> int:
        """Return the better copy's place. An unsound one stays, to be skipped with its cause."""
        number, within = divmod(place, BATCH_SIZE)
        old = (self._batches[number] if number < len(self._batches) else self._batch)[within]
        if (old.text.strip(), old.context) == (new.text.strip(), new.context):
            is_better = (new.file or "") < (old.file or "")
        else:
            old_rank, new_rank = self._rank(old), self._rank(new)
            if old_rank is None or new_rank is None:
                return place if new_rank is None else self.contents.count
            is_better = (new_rank, new.file or "") < (old_rank, old.file or "")
        spare = skip(old if is_better else new, Skip.DUPLICATE, "Another copy of it is counted.")
        self.contents.spares[place if is_better else self.contents.count] = spare
        return self.contents.count if is_better else place


def _first(sample: list[tuple[int, str, Found]]) -> list[tuple[int, str, Found]]:
    """Return those with the least checksums, one copy of each."""
    falling = sorted(sample, key=lambda each: each[:2], reverse=True)
    return [*{each[0]: each for each in falling}.values()][: -_SAMPLED - 1 : -1]
