"""Read each hand of some files once, a batch at a time, on any number of cores."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any, Generic, NamedTuple, Protocol, Self, TypeVar

from service.histories.files import FileHands, FileReport
from service.histories.hand import Skip, SkipError
from service.histories.reading import Skipped, read_hand, skip
from service.histories.room import Found
from service.histories.settlement import Played
from service.review.reading.copies import FoundHands
from service.review.reading.options import Whose, offer_names
from service.review.reading.showdown import check_winners
from service.workspace.work import Workspace


class Mergeable(Protocol):
    def merge(self, other: Self) -> None: ...


Kept = TypeVar("Kept", bound=Mergeable)
Item = TypeVar("Item")
# Like `map`, which is one. Another may run the function in other processes, but keeps the order.
Runner = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
_PossibleOwners = dict[int, tuple[str, ...]]  # by a hand's place in its batch


class Pass(NamedTuple, Generic[Kept, Item]):
    """`take` turns a sound hand into an item, and adds it to what is kept of its batch."""

    workspace: Workspace
    whose: Whose | None  # None where nobody's hidden cards matter
    new_kept: Callable[[], Kept]
    take: Callable[[Played, Kept], Item]

    def work(self, batch: list[Found]) -> tuple[list[Item | Skipped], Kept, _PossibleOwners]:
        items: list[Item | Skipped] = []
        kept, unowned = self.new_kept(), {}
        for found in batch:
            try:
                played = self._read(found)
            except SkipError as fault:
                items.append(skip(found, fault.code, fault.detail))
                continue
            if self.whose and played.hand.unclaimed_cards and played.hand.hero is None:
                unowned[len(items)] = played.hand.possible_owners
            items.append(self.take(played, kept))
        return items, kept, unowned

    def rank(self, found: Found) -> tuple[Any, ...] | None:
        """Of two players' copies, the better knows the reviewed player's cards, or more cards."""
        try:
            played = self._read(found)
        except SkipError:
            return None
        seat = self.whose.seat_in(played) if self.whose else None
        knows_player = seat is not None and bool(played.cards[seat])
        return not knows_player, played.cards.count(0), played.hand.hero or "", found.text.strip()

    def _read(self, found: Found) -> Played:
        played = read_hand(found, self.whose.owner if self.whose else None)
        check_winners(self.workspace, played)
        return played


def read_once(
    files: Iterable[FileHands],
    job: Pass[Kept, Item],
    kept: Kept,
    run: Runner,
    scratch: IO[bytes] | None = None,
) -> Iterator[Item | Skipped]:
    """Yield an item or a skip for each hand, in order. Merge into `kept`, and count in the files.

    The hands wait in `scratch`, or without one in memory.
    """
    sent: deque[list[tuple[FileReport, Found, bool]]] = deque()
    owners: defaultdict[FileReport, Counter[str]] = defaultdict(Counter)

    def batches() -> Iterator[list[Found]]:
        for batch in FoundHands(files, job.rank, scratch).batches():
            sent.append(batch)
            yield [found for _, found, is_spare in batch if not is_spare]

    for items, part, unowned in run(job.work, batches()):
        kept.merge(part)
        read = enumerate(items)
        for report, found, is_spare in sent.popleft():
            if is_spare:
                report.skipped += 1
                yield skip(found, Skip.DUPLICATE, "Another copy of it is counted.")
                continue
            place, item = next(read)
            if place in unowned:
                owners[report].update(unowned[place])
            if isinstance(item, Skipped):
                report.skipped += 1
            else:
                report.hands += 1
            yield item
    for report, names in owners.items():
        report.problem = report.problem or (
            "It shows its owner's cards, but not whose they are, so only cards that were shown "
            f"are used. Name the `owner`: {offer_names(names)}."
        )
