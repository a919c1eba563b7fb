"""`make bench`, or `make bench ARGS=equity` for one part. Exits with 1 if a ratio is missed."""

import sys
from pathlib import Path

from benchmarks import (
    advice,
    caribbean,
    delta,
    equity,
    estimates,
    fast_flops,
    jobs,
    omaha,
    plays,
    preflop,
    review,
    rooms,
    serving,
    solver,
    tournaments,
)
from benchmarks.report import describe_machine, print_table
from service.runtime.prepare import prepare_all

PARTS = {
    part.__name__.rpartition(".")[2]: part.measure
    for part in (
        equity,
        omaha,
        delta,
        advice,
        tournaments,
        solver,
        fast_flops,
        preflop,
        estimates,
        caribbean,
        review,
        plays,
        rooms,
        jobs,
        serving,
    )
}
CACHE_FOLDER = Path("build/benchmark-cache").absolute()


def main(names: list[str]) -> None:
    if not set(names) <= set(PARTS):
        sys.exit(f"Choose from: {', '.join(PARTS)}")
    print(describe_machine())
    prepare_all(CACHE_FOLDER)
    met = [print_table(name, PARTS[name](CACHE_FOLDER)) for name in names or PARTS]
    sys.exit(not all(met))


main(sys.argv[1:])
