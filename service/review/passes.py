"""Read each hand of some files once, a batch at a time, on any number of cores."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from service.histories.files import FileHands, FileReport
from service.histories.hand import Skip, SkipError
from service.histories.reading import Skipped, read_hand, skip
from service.histories.room import Found
from service.histories.settlement import Played
from service.review.showdown import check_winners
from service.workspace.work import Workspace

BATCH_SIZE = 256


class Mergeable(Protocol):
    def merge(self, other: Self) -> None: ...


Kept = TypeVar("Kept", bound=Mergeable)
Item = TypeVar("Item")
# Like `map`, which is one. Another may run the function in other processes, but keeps the order.
Runner = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


class Pass(NamedTuple, Generic[Kept, Item]):
    """`take` turns a sound hand into an item, and adds it to what is kept of its batch."""

    workspace: Workspace
    player: str | None
    new_kept: Callable[[], Kept]
    take: Callable[[Played, Found, Kept], Item]

    def work(self, batch: list[Found]) -> tuple[list[Item | Skipped], Kept]:
        items: list[Item | Skipped] = []
        kept = self.new_kept()
        for found in batch:
            try:
                played = read_hand(found, self.player)
                check_winners(self.workspace, played)
            except SkipError as fault:
                items.append(skip(found, fault.code, fault.detail))
            else:
                items.append(self.take(played, found, kept))
        return items, kept


def read_once(
    files: Iterable[FileHands], job: Pass[Kept, Item], kept: Kept, run: Runner
) -> Iterator[Item | Skipped]:
    """Yield an item or a skip for each hand, in order. Merge into `kept`, and count in the files.

    A repeated hand is dropped unread, unless every earlier copy was skipped: one that was cut
    short must not hide a sound one.
    """
    seen: set[str] = set()
    unsound: set[str] = set()
    sent: deque[list[tuple[FileReport, Found, bool]]] = deque()

    def is_new(key: str | None) -> bool:
        if key is None or key in seen:
            return key is None
        seen.add(key)
        return True

    def batches() -> Iterator[list[Found]]:
        hands = ((report, each, is_new(each.key)) for report, found in files for each in found)
        while batch := list(islice(hands, BATCH_SIZE)):
            sent.append(batch)
            yield [found for _, found, is_first in batch if is_first]

    for items, part in run(job.work, batches()):
        kept.merge(part)
        firsts = iter(items)
        for report, found, is_first in sent.popleft():
            if is_first:
                item = next(firsts)
            elif found.key in unsound:
                unsound.remove(found.key)
                [item], part = job.work([found])
                kept.merge(part)
            else:
                report.skipped += 1
                yield skip(found, Skip.DUPLICATE, "It was met before.")
                continue
            if not isinstance(item, Skipped):
                report.hands += 1
            else:
                report.skipped += 1
                unsound.update([found.key] if found.key else [])
            yield item
