"""What the commands that read hands share: their start, their progress bar, and their messages."""

import gc
import io
import os
import signal
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from tqdm import tqdm

from service.commands.paths import list_sources, size_of
from service.commands.tables import plural, table, words
from service.histories.files import FileHands, FileReport, Meter, open_files
from service.histories.reading import Skipped
from service.runtime.folders import open_cache_folder
from service.runtime.prepare import use_cache_folder
from service.runtime.settings import read_settings
from service.web.text import printable


def say(message: str) -> None:
    """Write to standard error. If nobody reads that any more, the output still goes on."""
    try:
        tqdm.write(printable(message), sys.stderr)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


class Reading(Meter):
    """The files of one command, and the count of what they gave."""

    def __init__(self, paths: Sequence[Path], scratch: IO[bytes]) -> None:
        self.scratch = scratch
        self._sources = list_sources(paths)
        self._reports: list[FileReport] = []
        self._skips = Counter[str]()
        size = sum(map(size_of, self._sources))
        self.bar = tqdm(total=size, unit="B", unit_scale=True, disable=None, leave=False)

    def unpacks(self, size: int, packed_size: int, members: int) -> None:
        self.bar.total = (self.bar.total or 0) + size - packed_size

    def has_read(self, text: str) -> None:
        self.bar.update(len(text))

    def files(self) -> Iterator[FileHands]:
        """Yield each file. Once all their hands are found, the bar counts those."""
        found = count()
        for report, hands in open_files(self._sources, self):
            self._reports.append(report)
            yield report, (hand for hand, _ in zip(hands, found, strict=False))
        self.bar.unit = " hands"
        self.bar.reset(next(found))

    def sound(self, items: Iterable[object]) -> Iterator[object]:
        """Report the skips among the items, and yield the rest. Then report the files' problems."""
        for item in items:
            self.bar.update()
            if isinstance(item, Skipped):
                self._skips[item.code] += 1
                cause = f"({item.code}): {item.detail}"
                say(f"{item.file}:{item.line}: skipped #{item.id or '?'} {cause}")
            else:
                yield item
        for report in self._reports:
            if report.problem:
                say(f"{report.name}: {report.problem}")

    @property
    def hands(self) -> int:
        return sum(report.hands for report in self._reports)

    def first_line(self, done: str) -> str:
        line = f"{plural(self.hands, 'hand')} {done}, {self._skips.total():,} skipped."
        if empty := sum(not report.hands for report in self._reports):
            line += f" {empty:,} of {plural(len(self._reports), 'file')} gave nothing."
        return line

    def table_of_skips(self) -> str:
        rows = [(words(code), f"{hands:,}") for code, hands in sorted(self._skips.items())]
        return table(("Skipped", "Hands"), rows)


@contextmanager
def reading_hands(paths: Sequence[Path], output_format: str) -> Iterator[Reading]:
    # Nothing needs tidying, and the workers follow their parent. So Ctrl-C ends it all at once.
    signal.signal(signal.SIGINT, lambda *_: os._exit(128 + signal.SIGINT))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # CSV is always UTF-8. A table suits the terminal, which may lack a name's letters.
        encoding = "utf-8" if output_format == "csv" else None
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    if use_cache_folder(open_cache_folder(read_settings(os.environ).cache_dir)).is_empty():
        say("The first run compiles its kernels, which takes up to half a minute.")
    gc.freeze()  # or each full collection would search all of Numba
    gc.set_threshold(100_000)  # hands make many small objects, and no cycles
    tqdm.monitor_interval = 0  # its thread would not survive the fork
    with TemporaryFile() as scratch, (reading := Reading(paths, scratch)).bar:
        yield reading
