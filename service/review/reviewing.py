"""Review files of hands.

A decision is judged on the opponents' habits in all the hands given. So a first pass reviews each
hand and counts habits, and a second judges the decisions. The hands wait in a file between the two.
"""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import IO, Generic, NamedTuple

from service.histories.files import FileHands
from service.histories.reading import Skipped
from service.histories.settlement import Played
from service.poker.opponent.typical import typical_policy
from service.review.decisions.judge import Judge
from service.review.decisions.spots import find_spots
from service.review.decisions.values import work_to_value
from service.review.reading.copies import BATCH_SIZE
from service.review.reading.options import Extra, ReviewOptions
from service.review.reading.passes import Item, Pass, Runner, read_once
from service.review.reading.spool import Spool
from service.review.records.hand import ReviewedHand
from service.review.reports.findings import Findings
from service.review.reports.summary import CurrencySummary, summarise
from service.review.results.nets import review_hand
from service.workspace.work import MILLISECOND, Workspace

_WORK_PER_WRITTEN_RANGE = MILLISECOND


class _Unjudged(NamedTuple):
    pickled: bytes  # by the core that read it, so the first process only has to copy it


class Review(Generic[Item]):
    """`write` turns each hand into what the caller wants of it, on the core that reviewed it."""

    def __init__(
        self,
        workspace: Workspace,
        options: ReviewOptions,
        write: Callable[[ReviewedHand], Item],
        *,
        keeps_winnings: bool = False,
    ) -> None:
        self._workspace, self._options, self._write = workspace, options, write
        self._new_findings = partial(Findings, keeps_winnings=keeps_winnings)
        self.findings = self._new_findings()

    def hands(
        self,
        files: Iterable[FileHands],
        run: Runner = map,
        scratch: IO[bytes] | None = None,
    ) -> Iterator[Item | Skipped]:
        """Yield the hands in order. `findings` are complete once the last has been taken."""
        job = Pass(self._workspace, self._options.whose, self._new_findings, self._take)
        items = read_once(files, job, self.findings, run, scratch)
        if not self._options.has_decisions:
            yield from (item for item in items if not isinstance(item, _Unjudged))
            return
        waiting = Spool[Item | _Unjudged](scratch)
        while batch := list(islice(items, BATCH_SIZE)):
            yield from (item for item in batch if isinstance(item, Skipped))
            waiting.append([item for item in batch if not isinstance(item, Skipped)])
        yield from self._second_pass(waiting, run)

    def summary(self) -> list[CurrencySummary]:
        return summarise(self.findings.totals, with_decisions=self._options.has_decisions)

    def _take(self, played: Played, findings: Findings) -> Item | _Unjudged:
        options = self._options
        hand = review_hand(self._workspace, played, options)
        findings.add(played, hand)
        if not options.has_decisions:
            return self._write(hand)
        findings.habits.add(played)
        own = options.whose.seat_in(played)
        seats = [
            seat
            for seat, cards in enumerate(played.cards)
            if cards and (options.everyone or seat == own)
        ]
        if not (spots := find_spots(played, seats)):
            hand.decisions = []
            return self._write(hand)
        # Charged now, so that too much is refused before any of it is done.
        written = sum(len(spot.called.live) - 1 for spot in spots) * (
            Extra.RANGES in options.include
        )
        self._workspace.spend(work_to_value(played, spots) + _WORK_PER_WRITTEN_RANGE * written)
        played.hand.events = []  # its actions say the same, and pickling takes time
        return _Unjudged(pickle.dumps((played, spots, hand)))

    def _second_pass(
        self, batches: Iterable[list[Item | _Unjudged]], run: Runner
    ) -> Iterator[Item]:
        sent: deque[list[Item | _Unjudged]] = deque()

        def tasks() -> Iterator[list[_Unjudged]]:
            for batch in batches:
                sent.append(batch)
                yield [item for item in batch if isinstance(item, _Unjudged)]

        for items, part in run(self._judge, tasks()):
            self.findings.merge(part)
            judged = iter(items)
            yield from (next(judged) if isinstance(i, _Unjudged) else i for i in sent.popleft())

    def _judge(self, batch: list[_Unjudged]) -> tuple[list[Item], Findings]:
        judge = Judge(self.findings.habits, typical_policy(), self._options.include)
        items, findings = [], self._new_findings()
        for each in batch:
            played, spots, hand = pickle.loads(each.pickled)
            hand.decisions = list(judge.decisions(played, spots))
            findings.add_decisions(hand)
            items.append(self._write(hand))
        return items, findings
