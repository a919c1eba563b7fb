"""Read each hand of some files once, a batch at a time, on any number of cores."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO, Any, Generic, NamedTuple, Protocol, Self, TypeVar

from service.histories.files import FileHands, FileReport
from service.histories.hand import Skip, SkipError
from service.histories.reading import Skipped, read_hand, skip
from service.histories.room import Found
from service.histories.settlement import Played
from service.review.reading.copies import FoundHands
from service.review.reading.filters import Failed, Filters, blame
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


class Progress:
    """Hears how far the work has come. It stops the work by raising."""

    def expect(self, hands: int) -> None:
        """All the hands have been found."""

    def advance(self, hands: float) -> None:
        """So many more are done. Of two passes, each does a part of a hand."""

    def checkpoint(self) -> None:
        """Another hand is about to be worked on, perhaps in another process."""


@dataclass
class Reading:
    """The hands of one request or command, and how they are worked through."""

    workspace: Workspace
    files: Iterable[FileHands]
    filters: Filters = field(default_factory=Filters)
    run: Runner = map
    scratch: IO[bytes] | None = None  # where the hands wait, or else in memory
    progress: Progress = field(default_factory=Progress)
    reports: list[FileReport] = field(default_factory=list)
    failures: Counter[Failed] = field(default_factory=Counter)  # the hands filtered out

    @property
    def hands(self) -> int:
        """Those that were read, and passed the filters."""
        return sum(report.hands for report in self.reports) - self.failures.total()

    def filter_at_fault(self) -> tuple[str, str] | None:
        """Return its name and what to tell the user, if the filters left no hand."""
        return blame(self.failures) if self.failures and not self.hands else None


class _FilteredOut(NamedTuple):
    failed: Failed


class Pass(NamedTuple, Generic[Kept, Item]):
    """`take` turns a sound hand into an item, and adds it to what is kept of its batch."""

    reading: Reading
    whose: Whose | None  # None where nobody's hidden cards matter
    new_kept: Callable[[], Kept]
    take: Callable[[Played, Kept], Item]
    pass_over: Callable[[Played, Kept], None] | None = None  # for a hand that is filtered out
    share_of_work: float = 1

    def items(self, kept: Kept) -> Iterator[Item | Skipped]:
        """Yield an item or a skip for each hand, in order, and merge into `kept`."""
        reading, sent = self.reading, deque[list[tuple[FileReport, Found, bool]]]()
        owners: defaultdict[FileReport, Counter[str]] = defaultdict(Counter)
        hands = FoundHands(reading.files, self._rank, reading.scratch)
        reading.reports = hands.reports
        reading.progress.expect(hands.count)

        def batches() -> Iterator[list[Found]]:
            for batch in hands.batches():
                sent.append(batch)
                yield [found for _, found, is_spare in batch if not is_spare]

        for items, part, unowned in reading.run(self._work, batches()):
            kept.merge(part)
            read, batch, taken = enumerate(items), sent.popleft(), 0
            for report, found, is_spare in batch:
                place, item = (-1, _duplicate(found)) if is_spare else next(read)
                if place in unowned:
                    owners[report].update(unowned[place])
                report.skipped += isinstance(item, Skipped)
                report.hands += not isinstance(item, Skipped)
                if isinstance(item, _FilteredOut):
                    reading.failures[item.failed] += 1
                else:
                    taken += not isinstance(item, Skipped)
                    yield item
            reading.progress.advance(len(batch) - taken * (1 - self.share_of_work))
        for report, names in owners.items():
            report.problem = report.problem or (
                "It shows its owner's cards, but not whose they are, so only cards that were shown "
                f"are used. Name the `owner`: {offer_names(names)}."
            )

    def _work(
        self, batch: list[Found]
    ) -> tuple[list[Item | Skipped | _FilteredOut], Kept, _PossibleOwners]:
        items: list[Item | Skipped | _FilteredOut] = []
        kept, unowned, has_filters = self.new_kept(), {}, any(self.reading.filters)
        for found in batch:
            try:
                played = self._read(found)
            except SkipError as fault:
                items.append(skip(found, fault.code, fault.detail))
                continue
            if self.whose and played.hand.unclaimed_cards and played.hand.hero is None:
                unowned[len(items)] = played.hand.possible_owners
            if has_filters and (failed := self._failed_by(played)):
                items.append(_FilteredOut(failed))
                if self.pass_over:
                    self.pass_over(played, kept)
            else:
                items.append(self.take(played, kept))
        return items, kept, unowned

    def _failed_by(self, played: Played) -> Failed:
        if self.whose is None:
            return self.reading.filters.failed_by(played, range(len(played.players)))
        seat = self.whose.seat_in(played)
        return self.reading.filters.failed_by(played, () if seat is None else [seat])

    def _rank(self, found: Found) -> tuple[Any, ...] | None:
        """Of two players' copies, the better knows the reviewed player's cards, or more cards."""
        try:
            played = self._read(found)
        except SkipError:
            return None
        seat = self.whose.seat_in(played) if self.whose else None
        knows_player = seat is not None and bool(played.cards[seat])
        return not knows_player, played.cards.count(0), played.hand.hero or "", found.text.strip()

    def _read(self, found: Found) -> Played:
        self.reading.progress.checkpoint()
        played = read_hand(found, self.whose.owner if self.whose else None)
        check_winners(self.reading.workspace, played)
        return played


def _duplicate(found: Found) -> Skipped:
    return skip(found, Skip.DUPLICATE, "Another copy of it is counted.")
