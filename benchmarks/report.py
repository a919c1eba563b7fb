"""Time things, and print the results as Markdown tables."""

import os
import platform
import re
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

MEGABYTE = 10**6


class Row(NamedTuple):
    work: str
    ours: str
    beside: str = ""
    ratio: str = ""
    target: str = ""
    met: bool = True


def describe_machine() -> str:
    [processor, *_] = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [
        platform.machine()
    ]
    return f"{processor}, {os.cpu_count()} cores, Python {platform.python_version()}"


def print_table(title: str, rows: Iterable[Row]) -> bool:
    print(f"\n## {title}\n\n| Work | Oddsmith | Beside | Ratio | Target |\n|---|---|---|---|---|")
    all_met = True
    for row in rows:
        print(f"| {' | '.join(row[:5])}{'' if row.met else ' MISSED'} |", flush=True)
        all_met &= row.met
    return all_met


def seconds(run: Callable[..., object], *arguments: Any) -> float:
    started = time.perf_counter()
    run(*arguments)
    return time.perf_counter() - started


def race(
    ours: Callable[[Any], object],
    theirs: Callable[[Any], object],
    inputs: Sequence[Any],
    rounds: int,
) -> tuple[float, float]:
    """Each side's mean over the inputs of its best round.

    They take turns round by round, so that a slow spell of the machine falls on both.
    """
    timings = [
        [[seconds(side, each) for each in inputs] for side in (ours, theirs)] for _ in range(rounds)
    ]
    our_mean, their_mean = np.min(timings, axis=0).mean(axis=1).tolist()
    return our_mean, their_mean


def duration(value: float) -> str:
    unit, scale = ("s", 1) if value >= 1 else ("ms", 1e3) if value >= 1e-3 else ("µs", 1e6)
    return f"{value * scale:.3g} {unit}"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.3g}"


def faster(work: str, ours: float, theirs: float, peer: str, target: float | None) -> Row:
    ratio = theirs / ours
    return Row(
        work,
        duration(ours),
        f"{peer}: {duration(theirs)}",
        times(ratio),
        f"{target:,}" if target else "",
        ratio >= (target or 0),
    )


def timed(work: str, ours: float, beside: str = "") -> Row:
    """An absolute time says more of the machine than of the code, so it has no target."""
    return Row(work, duration(ours), beside)


def costs(work: str, ours: float, baseline: float, name: str, most: float) -> Row:
    ratio = ours / baseline
    beside = f"{name}: {duration(baseline)}"
    return Row(work, duration(ours), beside, times(ratio), f"at most {most}", ratio <= most)
