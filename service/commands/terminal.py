"""What the commands that read hands share: their start, their progress bar, and their messages."""

import gc
import io
import os
import signal
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from tqdm import tqdm

from service.commands.cores import run_in_order
from service.commands.paths import list_sources, size_of
from service.commands.tables import plural, table, words
from service.histories.files import Meter, open_files
from service.histories.reading import Skipped
from service.review.reading.filters import Filters
from service.review.reading.passes import Progress, Reading
from service.runtime.folders import open_cache_folder
from service.runtime.prepare import use_cache_folder
from service.runtime.settings import read_settings
from service.web.text import printable
from service.workspace.keeping import KeepingWorkspace, cache_of_tables
from service.workspace.work import Workspace


def say(message: str) -> None:
    """Write to standard error. If nobody reads that any more, the output still goes on."""
    try:
        tqdm.write(printable(message), sys.stderr)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


class Terminal(Meter, Progress):
    """Shows how one command's reading goes, and what its files gave."""

    def __init__(
        self,
        paths: Sequence[Path],
        filters: Filters,
        jobs: int,
        scratch: IO[bytes],
        workspace: Workspace,
    ) -> None:
        sources = list_sources(paths)
        files, run = open_files(sources, self), partial(run_in_order, jobs)
        self.reading = Reading(workspace, files, filters, run, scratch, self)
        self._skips, self._done = Counter[str](), 0.0
        size = sum(map(size_of, sources))
        self.bar = tqdm(total=size, unit="B", unit_scale=True, disable=None, leave=False)

    def unpacks(self, size: int, packed_size: int, members: int) -> None:
        self.bar.total = (self.bar.total or 0) + size - packed_size

    def has_read(self, text: str) -> None:
        self.bar.update(len(text))

    def expect(self, hands: int) -> None:
        self.bar.unit = " hands"
        self.bar.reset(hands)

    def advance(self, hands: float) -> None:
        self.bar.update(int(self._done + hands) - int(self._done))
        self._done += hands

    def sound(self, items: Iterable[str | Skipped]) -> Iterator[str]:
        """Report the skips among the items, and yield the rest. Then report the files' problems."""
        for item in items:
            if isinstance(item, Skipped):
                self._skips[item.code] += 1
                cause = f"({item.code}): {item.detail}"
                say(f"{item.file}:{item.line}: skipped #{item.id or '?'} {cause}")
            else:
                yield item
        for report in self.reading.reports:
            if report.problem:
                say(f"{report.name}: {report.problem}")

    def first_line(self, done: str) -> str:
        reading = self.reading
        line = f"{plural(reading.hands, 'hand')} {done}, {self._skips.total():,} skipped"
        line += f", {reading.failures.total():,} filtered out." if reading.failures else "."
        if empty := sum(not report.hands for report in reading.reports):
            line += f" {empty:,} of {plural(len(reading.reports), 'file')} gave nothing."
        return line

    def finish(self, done: str, advice: str | None) -> bool:
        """Say what the user should change, and return whether there was any hand."""
        if at_fault := self.reading.filter_at_fault():
            advice = at_fault[1]
        elif not self.reading.hands:
            advice = f"No hand was {done}."
        if advice:
            say(advice)
        return bool(self.reading.hands)

    def table_of_skips(self) -> str:
        rows = [(words(code), f"{hands:,}") for code, hands in sorted(self._skips.items())]
        return table(("Skipped", "Hands"), rows)


@contextmanager
def reading_hands(
    paths: Sequence[Path], output_format: str, filters: Filters, jobs: int
) -> Iterator[Terminal]:
    # Nothing needs tidying, and the workers follow their parent. So Ctrl-C ends it all at once.
    signal.signal(signal.SIGINT, lambda *_: os._exit(128 + signal.SIGINT))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # CSV is always UTF-8. A table suits the terminal, which may lack a name's letters.
        encoding = "utf-8" if output_format == "csv" else None
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    settings = read_settings(os.environ)
    folder = open_cache_folder(settings.cache_dir)
    workspace = KeepingWorkspace(cache_of_tables(folder, settings))
    if use_cache_folder(folder).is_empty():
        say("The first run compiles its kernels, which takes up to half a minute.")
    gc.freeze()  # or each full collection would search all of Numba
    gc.set_threshold(100_000)  # hands make many small objects, and no cycles
    tqdm.monitor_interval = 0  # its thread would not survive the fork
    with (
        TemporaryFile() as scratch,
        (terminal := Terminal(paths, filters, jobs, scratch, workspace)).bar,
    ):
        yield terminal
