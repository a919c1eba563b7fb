"""Batches that wait between two passes: in memory, or in a file so that memory stays flat."""

import io
import pickle
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, Generic, TypeVar

BATCH_SIZE = 256

Item = TypeVar("Item")


class Spool(Generic[Item]):
    """Several spools may share one file."""

    def __init__(self, file: IO[bytes] | None) -> None:
        self._file = file
        self._offsets: list[int] = []
        self._in_memory: dict[int, list[Item]] = {}  # with a file, only the last that was read

    def append(self, batch: list[Item]) -> None:
        if self._file is None:
            self._in_memory[len(self._offsets)] = batch
            self._offsets.append(0)
        else:
            self._offsets.append(self._file.seek(0, io.SEEK_END))
            pickle.dump(batch, self._file)
            self._file.flush()  # or a forked worker could write its copy of the buffer

    def __len__(self) -> int:
        return len(self._offsets)

    def __getitem__(self, place: int) -> list[Item]:
        if self._file is not None and place not in self._in_memory:
            self._file.seek(self._offsets[place])
            self._in_memory = {place: pickle.load(self._file)}
        return self._in_memory[place]

    def __iter__(self) -> Iterator[list[Item]]:
        return map(self.__getitem__, range(len(self)))

    def items(self, *, backward: bool = False) -> Iterator[Item]:
        step = -1 if backward else 1
        for place in range(len(self))[::step]:
            yield from self[place][::step]
        if self._file is not None:
            self._in_memory = {}

    def extend(self, items: Iterable[Item]) -> None:
        items = iter(items)
        while batch := list(islice(items, BATCH_SIZE)):
            self.append(batch)
