"""Work through the hands of some files, a batch at a time, on any number of cores or machines."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import IO, Any, Generic, Protocol, Self, TypeVar

from service.histories.files import FileHands, FileReport
from service.histories.hand import SkipError
from service.histories.reading import Skipped, read_hand, skip
from service.histories.room import Found
from service.histories.settlement import Played
from service.histories.spool import Spool
from service.review.reading.copies import Batch, Contents, FoundHands
from service.review.reading.filters import Failed, Filters, blame
from service.review.reading.options import Whose, offer_names
from service.review.reading.rakes import Rakes
from service.review.reading.showdown import check_winners
from service.workspace.work import Workspace


class Mergeable(Protocol):
    def merge(self, other: Self) -> None: ...


Kept = TypeVar("Kept", bound=Mergeable)

# Like `map`, which is one. Another may run the function in other processes, but keeps the order.
Runner = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


class Later(Enum):
    SECOND_PASS = auto()


class Progress:
    """Hears how far the work has come. It stops the work by raising."""

    def expect(self, hands: int) -> None:
        """All the hands have been found."""

    def advance(self, hands: float) -> None:
        """So many more are done. Of two passes, each does a part of a hand."""

    def checkpoint(self) -> None:
        """Another hand is about to be worked on, perhaps in another process."""


@dataclass
class Survey:
    """What is known of the hands before the passes start."""

    contents: Contents
    rakes: Rakes


@dataclass
class Reading:
    """The hands of one request or command, and how they are worked through."""

    workspace: Workspace
    files: Iterable[FileHands]
    filters: Filters = field(default_factory=Filters)
    run: Runner = map
    scratch: IO[bytes] | None = None  # where the hands wait, or else in memory
    progress: Progress = field(default_factory=Progress)
    survey: Survey | None = None  # a job has it from when it was sent, and no files
    failures: Counter[Failed] = field(default_factory=Counter)  # the hands filtered out

    @property
    def reports(self) -> list[FileReport]:
        return [report for report, _ in self.survey.contents.files] if self.survey else []

    @property
    def hands(self) -> int:
        """Those that were read, and passed the filters."""
        return sum(report.hands for report in self.reports) - self.failures.total()

    def filter_at_fault(self) -> tuple[str, str] | None:
        """Return its name and what to tell the user, if the filters left no hand."""
        return blame(self.failures) if self.failures and not self.hands else None


@dataclass
class Done(Generic[Kept]):
    """What a pass made of one batch. Hands go by their place in it."""

    kept: Kept
    texts: dict[int, str] = field(default_factory=dict)
    skipped: dict[int, Skipped] = field(default_factory=dict)
    failed: dict[int, Failed] = field(default_factory=dict)  # the filters
    later: list[int] = field(default_factory=list)  # for the second pass
    possible_owners: dict[int, tuple[str, ...]] = field(default_factory=dict)


class Study(ABC, Generic[Kept]):
    """Adds hands up in `kept`, and may write a text for each.

    A hand that needs what the others say is left for a second pass, which reads it again.
    """

    has_second_pass = False

    def __init__(self, reading: Reading, whose: Whose | None) -> None:
        """`whose` is None where nobody's hidden cards matter."""
        self.reading, self.whose, self.kept = reading, whose, self.new_kept()

    @abstractmethod
    def new_kept(self) -> Kept: ...

    @abstractmethod
    def take(self, played: Played, kept: Kept) -> str | Later | None: ...

    def take_again(self, played: Played, kept: Kept) -> str | None:
        """In the second pass, once `self.kept` has all that the first found."""
        raise NotImplementedError

    def pass_over(self, played: Played, kept: Kept) -> None:
        """For a hand that is filtered out."""

    def look_over(self, sample: Iterator[Played], count: int) -> Rakes:
        """See a sample of `count` hands before any pass, and refuse too much work."""
        return {}

    def find(self) -> FoundHands:
        """Make the survey."""
        hands = FoundHands(self.reading.files, self._rank, self.reading.scratch)
        count = hands.contents.count
        self.reading.survey = Survey(
            hands.contents, self.look_over(self._sound(hands.sample()), count)
        )
        return hands

    def lines(self) -> Iterator[str | Skipped]:
        """Yield the skips and the texts, each in order. `kept` is then complete."""
        reading, waiting = self.reading, Spool[Any](self.reading.scratch)
        batches: Callable[[], Iterable[Batch]] = list if reading.survey else self.find().batches
        for done in self._first_passes(batches()):
            if self.has_second_pass:
                yield from _in_order(done.skipped)
                waiting.append([done.texts, done.later])
            else:
                yield from _in_order({**done.texts, **done.skipped})
        if self.has_second_pass:
            pairs = zip(batches(), waiting, strict=True)
            tasks = ({place: batch[place] for place in later} for batch, (_, later) in pairs)
            for number, done in enumerate(reading.run(self.second_pass, tasks)):
                self.kept.merge(done.kept)
                yield from _in_order(waiting[number][0] | done.texts)
                reading.progress.advance(len(waiting[number][1]))

    def first_pass(self, batch: Batch) -> Done[Kept]:
        done, has_filters = Done(self.new_kept()), any(self.reading.filters)
        for place, found in batch.items():
            try:
                played = self._read(found)
            except SkipError as fault:
                done.skipped[place] = skip(found, fault.code, fault.detail)
                continue
            if self.whose and played.hand.unclaimed_cards and played.hand.hero is None:
                done.possible_owners[place] = played.hand.possible_owners
            if has_filters and (failed := self._failed_by(played)):
                done.failed[place] = failed
                self.pass_over(played, done.kept)
            elif isinstance(text := self.take(played, done.kept), Later):
                done.later.append(place)
            elif text is not None:
                done.texts[place] = text
        return done

    def second_pass(self, batch: Batch) -> Done[Kept]:
        done = Done(self.new_kept())
        for place, found in batch.items():
            if (text := self.take_again(self._read(found), done.kept)) is not None:
                done.texts[place] = text
        return done

    def _first_passes(self, batches: Iterable[Batch]) -> Iterator[Done[Kept]]:
        """Merge each, and account for its hands. Spare copies join its skips."""
        reading, owners = self.reading, defaultdict[FileReport, Counter[str]](Counter)
        assert reading.survey
        reading.progress.expect(reading.survey.contents.count)
        results = reading.run(self.first_pass, batches)
        for done, (files, spares) in zip(results, reading.survey.contents.batches(), strict=True):
            self.kept.merge(done.kept)
            reading.failures.update(done.failed.values())
            done.skipped |= spares
            for place, report in enumerate(files):
                report.skipped += place in done.skipped
                report.hands += place not in done.skipped
            for place, names in done.possible_owners.items():
                owners[files[place]].update(names)
            reading.progress.advance(len(files) - len(done.later))
            yield done
        for report, names in owners.items():
            report.problem = report.problem or (
                "It shows its owner's cards, but not whose they are, so only cards that were shown "
                f"are used. Name the `owner`: {offer_names(names)}."
            )

    def _sound(self, hands: Iterable[Found]) -> Iterator[Played]:
        for found in hands:
            with suppress(SkipError):
                yield self._read(found)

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


def _in_order(by_place: Mapping[int, str | Skipped]) -> Iterator[str | Skipped]:
    return (by_place[place] for place in sorted(by_place))
