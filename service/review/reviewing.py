"""Review files of hands."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Generic

from service.histories.files import FileHands
from service.histories.reading import Skipped
from service.histories.room import Found
from service.histories.settlement import Played
from service.review.findings import Findings
from service.review.options import ReviewOptions
from service.review.passes import Item, Pass, Runner, read_once
from service.review.records import ReviewedHand
from service.review.results import review_hand
from service.workspace.work import Workspace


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

    def hands(self, files: Iterable[FileHands], run: Runner = map) -> Iterator[Item | Skipped]:
        """Yield each hand in order. `findings` are complete once the last has been taken."""
        job = Pass(self._workspace, self._options.player, self._new_findings, self._take)
        return read_once(files, job, self.findings, run)

    def _take(self, played: Played, _: Found, findings: Findings) -> Item:
        hand = review_hand(self._workspace, played, self._options)
        findings.add(played, hand)
        return self._write(hand)
