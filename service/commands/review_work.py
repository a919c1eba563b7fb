"""The part of `oddsmith review` that runs on every core."""

import signal
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from service.commands.review_formats import CostlyCall, costly_calls, csv_line, json_line
from service.histories.files import Part
from service.histories.reading import Skipped, find_hands, read_hands
from service.histories.settlement import Played
from service.queries.review import ReviewOptions, SeenHands, review_hand
from service.queries.review_summary import Sums, sums_of
from service.runtime.prepare import Family, prepare
from service.workspace.work import LocalWorkspace

_LINE_WRITERS = {"jsonl": json_line, "csv": csv_line}
_TASKS_IN_HAND = 3  # for each process: enough to keep it busy, and a bound on memory

_workspace = LocalWorkspace()


class Task(NamedTuple):
    file: str
    part: Part
    size: int  # in the file's bytes, for the progress bar
    options: ReviewOptions
    format: str
    cache_folder: Path


class Reviewed(NamedTuple):
    """Only what the report needs, which is far less to pass between processes than the hand."""

    key: str
    id: str | None
    line: int | None
    sums: Sums | None
    calls: list[CostlyCall]
    text: str  # its line of output


class Done(NamedTuple):
    file: str
    size: int
    hands: list[Reviewed | Skipped]


def run_in_order(tasks: Iterator[Task], jobs: int) -> Iterator[Done]:
    first = list(islice(tasks, 2))
    if jobs == 1 or len(first) < 2:
        yield from map(_review_part, chain(first, tasks))
        return
    ignore_interrupts = {"initializer": signal.signal, "initargs": (signal.SIGINT, signal.SIG_IGN)}
    with ProcessPoolExecutor(jobs, get_context("fork"), **ignore_interrupts) as pool:  # type: ignore[call-overload]
        running: deque[Future[Done]] = deque()
        for task in chain(first, tasks):
            running.append(pool.submit(_review_part, task))
            if len(running) > _TASKS_IN_HAND * jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def _review_part(task: Task) -> Done:
    hands = read_hands(find_hands(*task.part))
    return Done(
        task.file,
        task.size,
        [_review(each, task) if isinstance(each, Played) else each for each in hands],
    )


def _review(played: Played, task: Task) -> Reviewed:
    if played.hand.rules.game.is_omaha:
        prepare(Family.OMAHA, task.cache_folder)
    hand, write = review_hand(_workspace, played, task.options), _LINE_WRITERS.get(task.format)
    calls, text = ([], write(hand, task.file)) if write else (costly_calls(hand), "")
    return Reviewed(SeenHands.key_of(played), hand["id"], hand["line"], sums_of(hand), calls, text)
