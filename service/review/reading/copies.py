"""Find every hand of some files before any is read, and choose among the copies of each."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import IO, Any

from service.histories.files import FileHands, FileReport
from service.histories.room import Found
from service.histories.spool import BATCH_SIZE, Spool

Rank = Callable[[Found], tuple[Any, ...] | None]  # the best copy is the least; None if unsound


class FoundHands:
    """The choice of a copy never depends on the order of the files."""

    def __init__(self, files: Iterable[FileHands], rank: Rank, file: IO[bytes] | None) -> None:
        self._rank = rank
        self._batches = Spool[Found](file)
        self._batch: list[Found] = []
        self._reports: list[tuple[FileReport, int]] = []  # each with its number of hands
        self._dropped: set[int] = set()
        self.count = 0
        chosen: dict[str, int] = {}
        for report, hands in files:
            first = self.count
            for found in hands:
                if found.key and chosen.setdefault(found.key, self.count) != self.count:
                    chosen[found.key] = self._choose(chosen[found.key], found)
                self._add(found)
            self._reports.append((report, self.count - first))
        if self._batch:
            self._batches.append(self._batch)

    @property
    def reports(self) -> list[FileReport]:
        return [report for report, _ in self._reports]

    def batches(self) -> Iterator[list[tuple[FileReport, Found, bool]]]:
        """Yield the hands in order, each with its file and whether it is a spare copy."""
        reports = (report for report, hands in self._reports for _ in range(hands))
        for number, batch in enumerate(self._batches):
            places = enumerate(
                zip(islice(reports, len(batch)), batch, strict=True), number * BATCH_SIZE
            )
            yield [(report, found, place in self._dropped) for place, (report, found) in places]

    def _add(self, found: Found) -> None:
        self._batch.append(found)
        self.count += 1
        if len(self._batch) == BATCH_SIZE:
            self._batches.append(self._batch)
            self._batch = []

    def _choose(self, place: int, new: Found) -> int:
        """Return the better copy's place. An unsound one stays, to be skipped with its cause."""
        number, within = divmod(place, BATCH_SIZE)
        old = (self._batches[number] if number < len(self._batches) else self._batch)[within]
        if (old.text.strip(), old.context) == (new.text.strip(), new.context):
            is_better = (new.file or "") < (old.file or "")
        else:
            old_rank, new_rank = self._rank(old), self._rank(new)
            if old_rank is None or new_rank is None:
                return place if new_rank is None else self.count
            is_better = (new_rank, new.file or "") < (old_rank, old.file or "")
        self._dropped.add(place if is_better else self.count)
        return self.count if is_better else place
