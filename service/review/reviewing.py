"""Review files of hands.

A decision is judged on the opponents' habits in all the hands given. So a first pass adds up
results, leaks and habits, and a second judges the decisions. The hands wait in a file between the
two. A hand's full record is built only for a caller who writes it.
"""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Generic, NamedTuple

from service.histories.reading import Skipped
from service.histories.settlement import Played
from service.histories.spool import BATCH_SIZE, Spool
from service.poker.opponent.typical import typical_policy
from service.review.decisions.judge import Judge
from service.review.decisions.spots import find_spots
from service.review.decisions.values import work_to_value
from service.review.reading.options import Extra, ReviewOptions
from service.review.reading.passes import Item, Pass, Reading
from service.review.records.decision import Decision, Grade
from service.review.records.hand import ReviewedHand
from service.review.reports.findings import Findings
from service.review.reports.summary import CurrencySummary, summarise
from service.review.results.nets import Results, find_results, record_of
from service.workspace.work import MILLISECOND

_WORK_PER_WRITTEN_RANGE = MILLISECOND


class _Unjudged(NamedTuple):
    pickled: bytes  # by the core that read it, so the first process only has to copy it


class Review(Generic[Item]):
    """`write` turns each hand into what the caller wants of it, on the core that reviewed it."""

    def __init__(
        self,
        reading: Reading,
        options: ReviewOptions,
        write: Callable[[ReviewedHand], Item] | None = None,
    ) -> None:
        self._reading, self._options, self._write = reading, options, write
        self._new_findings = partial(Findings, keeps_winnings=options.with_winnings)
        self.findings = self._new_findings()

    def hands(self) -> Iterator[Item | Skipped]:
        """Yield the skips, and the hands that are written. `findings` are then complete."""
        return (item for item in self._items() if item is not None)

    def summary(self) -> list[CurrencySummary]:
        return summarise(self.findings.totals, with_decisions=self._options.has_decisions)

    def _items(self) -> Iterator[Item | Skipped | None]:
        job = Pass(self._reading, self._options.whose, self._new_findings, self._take)
        if not self._options.has_decisions:
            yield from (i for i in job.items(self.findings) if not isinstance(i, _Unjudged))
            return
        items = job._replace(pass_over=_count_habits, share_of_work=0.5).items(self.findings)
        waiting = Spool[Item | _Unjudged | None](self._reading.scratch)
        while batch := list(islice(items, BATCH_SIZE)):
            yield from (item for item in batch if isinstance(item, Skipped))
            waiting.append([item for item in batch if not isinstance(item, Skipped)])
        yield from self._second_pass(waiting)

    def _take(self, played: Played, findings: Findings) -> Item | _Unjudged | None:
        options, workspace = self._options, self._reading.workspace
        own = options.whose.seat_in(played)
        findings.count_players(played, own)
        if options.with_leaks and own is not None:
            findings.leaks.add(workspace, played, own)
        if not options.with_results:
            return None
        results = find_results(workspace, played, own, options, in_full=bool(self._write))
        findings.add_results(results)
        if not options.has_decisions:
            return self._written(results, None)
        _count_habits(played, findings)
        seats = [
            s for s, cards in enumerate(played.cards) if cards and (options.everyone or s == own)
        ]
        if not (spots := find_spots(played, seats)):
            return self._written(results, [])
        # Charged now, so that too much is refused before any of it is done.
        ranges = sum(len(spot.called.live) - 1 for spot in spots) * (
            Extra.RANGES in options.include
        )
        workspace.spend(work_to_value(played, spots) + _WORK_PER_WRITTEN_RANGE * ranges)
        played.hand.events = []  # its actions say the same, and pickling takes time
        return _Unjudged(pickle.dumps((results, spots)))

    def _written(self, results: Results, decisions: list[Decision] | None) -> Item | None:
        return self._write(record_of(results, self._options, decisions)) if self._write else None

    def _second_pass(
        self, batches: Iterable[list[Item | _Unjudged | None]]
    ) -> Iterator[Item | None]:
        sent: deque[list[Item | _Unjudged | None]] = deque()

        def tasks() -> Iterator[list[_Unjudged]]:
            for batch in batches:
                sent.append(batch)
                yield [item for item in batch if isinstance(item, _Unjudged)]

        for items, part in self._reading.run(self._judge, tasks()):
            self.findings.merge(part)
            judged, batch = iter(items), sent.popleft()
            yield from (next(judged) if isinstance(item, _Unjudged) else item for item in batch)
            self._reading.progress.advance(len(batch) / 2)

    def _judge(self, batch: list[_Unjudged]) -> tuple[list[Item | None], Findings]:
        options, items, findings = self._options, [], self._new_findings()
        judge = Judge(self.findings.habits, typical_policy(), options.include, bool(self._write))
        for each in batch:
            self._reading.progress.checkpoint()
            results, spots = pickle.loads(each.pickled)
            decisions = list(judge.decisions(results.played, spots))
            findings.add_decisions(results, decisions)
            if any(decision.grade is Grade.MISTAKE for decision in decisions):
                findings.add_mistakes(record_of(results, options, decisions))
            items.append(self._written(results, decisions))
        return items, findings


def _count_habits(played: Played, findings: Findings) -> None:
    findings.habits.add(played)
