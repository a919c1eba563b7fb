"""Split a review into pieces, and merge what they find to the reply that one process gives.

A *first* piece takes some batches through the first pass. *Gather* adds up what they all found.
A *second* piece then takes the same batches through the second pass, and *merge* writes the reply.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import Any

from service.jobs.codec import decode, encode
from service.jobs.errors import JobGoneError
from service.jobs.record import REQUEST, RESULT, WORK, Job, pack, pack_text, unpack
from service.jobs.routes import Prepared, Route
from service.jobs.store import JobStore
from service.review.reading.copies import Batch
from service.review.reading.passes import Done, Progress, Reading, Study, Survey
from service.workspace.work import Workspace

FIRST, GATHER, SECOND, MERGE = "first", "gather", "second", "merge"
COUNTED = f"{WORK}counted."  # then a piece's name: the hands that it finished
_SURVEY, _GATHERED = f"{WORK}survey", f"{WORK}gathered"
_LIST_PART_BYTES = 1 << 20


def split(survey: Survey, batches: Iterable[Batch], in_each: int) -> Iterator[tuple[str, bytes]]:
    """Yield the parts that the pieces start from, with their names."""
    yield _SURVEY, encode(survey, Survey)
    rest = iter(batches)
    for number, some in enumerate(iter(lambda: list(islice(rest, in_each)), [])):
        yield f"{WORK}hands.{number}", encode(some, list[Batch])


class SplitReview:
    """It keeps its study from one piece to the next, with all that the study has looked up."""

    def __init__(
        self, store: JobStore, job: Job, route: Route, workspace: Workspace, progress: Progress
    ) -> None:
        self.job, self._store, self._route = job, store, route
        survey = decode(self._get(_SURVEY), Survey)
        self._reading = Reading(workspace, (), progress=progress, survey=survey)
        self._studies: dict[str, Study[Any]] = {}
        self._kept: Any = type((study := self._study_for(FIRST)).kept)
        self._passes: Any = list[Done[self._kept]]  # type: ignore[name-defined]
        self.has_second_pass = study.has_second_pass

    def first(self, number: int) -> None:
        study, batches = self._study_for(FIRST), self._batches(number)
        passes = list(map(study.first_pass, batches))
        later = [done.later for done in passes]
        hands = sum(map(len, batches)) - sum(map(len, later))
        self._finish(f"{FIRST}.{number}", passes, hands, {f"{WORK}later.{number}": pack(later)})

    def gather(self) -> None:
        self._store.put(self.job.id, {_GATHERED: encode(self._sum_of(FIRST), self._kept)})

    def second(self, number: int) -> None:
        study, later = self._study_for(SECOND), unpack(self._get(f"{WORK}later.{number}"))
        passes = [
            study.second_pass({place: batch[place] for place in places})
            for batch, places in zip(self._batches(number), later, strict=True)
        ]
        self._finish(f"{SECOND}.{number}", passes, sum(map(len, later)), {})

    def merge(self) -> tuple[str, dict[str, int]]:
        """Store the reply's lists. Return the rest of it, and the number of parts in each list."""
        stages, lists = iter((FIRST, SECOND)), _Lists(self._store, self.job.id)
        with TemporaryFile() as scratch:
            reading = replace(
                self._reading, scratch=scratch, survey=decode(self._get(_SURVEY), Survey)
            )
            study, lines = self._prepare(reading)

            def stored_passes(_: Callable[[Any], Any], __: Iterable[Any]) -> Iterator[Any]:
                stage = next(stages)
                is_gathered = stage == FIRST and self.has_second_pass
                study.kept.merge(self._gathered() if is_gathered else self._sum_of(stage))
                return chain.from_iterable(self._each(stage, "passes", self._passes))

            reading.run = stored_passes
            for key, value in lines():
                if key == RESULT:
                    return value, lists.finish()
                lists.add(key, value)
        raise AssertionError("The last line is the result.")

    def _prepare(self, reading: Reading) -> Prepared:
        return self._route.prepare(unpack(self._get(REQUEST)), reading)

    def _study_for(self, stage: str) -> Study[Any]:
        if stage not in self._studies:
            study = self._prepare(self._reading).study
            if stage == SECOND:
                study.kept.merge(self._gathered())
            self._studies = {stage: study}
        return self._studies[stage]

    def _finish(
        self, piece: str, passes: list[Done[Any]], hands: int, more: dict[str, bytes]
    ) -> None:
        """The sums are stored apart, and once for the whole piece."""
        kept, *others = (done.kept for done in passes)
        for other in others:
            kept.merge(other)
        bare = [replace(done, kept=self._kept()) for done in passes]
        parts = more | {
            f"{WORK}kept.{piece}": encode(kept, self._kept),
            f"{WORK}passes.{piece}": encode(bare, self._passes),
            COUNTED + piece: pack(hands),
        }
        self._store.put(self.job.id, parts)

    def _batches(self, number: int) -> list[Batch]:
        batches: list[Batch] = decode(self._get(f"{WORK}hands.{number}"), list[Batch])
        return batches

    def _gathered(self) -> Any:
        return decode(self._get(_GATHERED), self._kept)

    def _sum_of(self, stage: str) -> Any:
        total = self._kept()
        for kept in self._each(stage, "kept", self._kept):
            total.merge(kept)
        return total

    def _each(self, stage: str, name: str, kind: Any) -> Iterator[Any]:
        for number in range(self.job.pieces):
            yield decode(self._get(f"{WORK}{name}.{stage}.{number}"), kind)

    def _get(self, name: str) -> bytes:
        if (part := self._store.get(self.job.id, name)) is None:
            raise JobGoneError
        return part


class _Lists:
    def __init__(self, store: JobStore, job: str) -> None:
        self._store, self._job = store, job
        self._values = defaultdict[str, list[str]](list)
        self._parts, self._size = defaultdict[str, int](int), 0

    def add(self, key: str, value: str) -> None:
        self._values[key].append(value)
        self._size += len(value)
        if self._size > _LIST_PART_BYTES:
            self.finish()

    def finish(self) -> dict[str, int]:
        for key, values in self._values.items():
            self._store.put(self._job, {f"{key}.{self._parts[key]}": pack_text("\n".join(values))})
            self._parts[key] += 1
        self._values.clear()
        self._size = 0
        return dict(self._parts)
