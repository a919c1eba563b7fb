"""The commands that make the fitted files. Each prints its file, and needs the `training` extra."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from service.commands.cores import run_in_order
from service.commands.filter_options import with_filters
from service.commands.options import finish, jobs_option, paths_argument
from service.review.reading.filters import Filters
from service.runtime.settings import read_settings

if TYPE_CHECKING:
    from service.training.stages import Stages

_seed = click.option("--seed", type=click.IntRange(0, 400), default=0, show_default=True)
_stages = click.option(
    "--stages",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder of your own that keeps each finished stage, for a second run to go on from.",
)


def _count(name: str, usual: int, meaning: str, least: int = 1) -> Callable[[Any], Any]:
    kind = click.IntRange(least, 100_000)
    return click.option(name, type=kind, default=usual, show_default=True, help=meaning)


def _start(folder: Path | None, jobs: int) -> "Stages":
    if not find_spec("optax"):
        raise click.ClickException("Fitting needs an extra: pip install 'oddsmith[training]'")
    from service.runtime.folders import open_cache_folder
    from service.runtime.prepare import prepare_all
    from service.training.stages import Stages

    prepare_all(open_cache_folder(read_settings(os.environ).cache_dir))
    return Stages(folder, partial(run_in_order, jobs))


def _print(numbers: dict[str, Any]) -> None:
    from service.commands.tables import json_of_numbers

    sys.stdout.write(json_of_numbers(numbers))
    sys.stdout.flush()


@click.command()
@paths_argument
@click.option("--credit", multiple=True, help="A source of the hands, to name beside the numbers.")
@click.option("--folds", type=click.IntRange(2), help="Also cross-validate, over whole files.")
@_count("--bets", 9000, "The bets to solve, where real ones are missing. A table goes with 45.", 0)
@_seed
@_stages
@jobs_option
@with_filters
def fit(
    paths: Sequence[Path],
    filters: Filters,
    credit: Sequence[str],
    folds: int | None,
    bets: int,
    seed: int,
    stages: Path | None,
    jobs: int,
) -> None:
    """Fit the typical player to hands whose cards are all known, and print it as JSON."""
    run = _start(stages, jobs)
    from service.commands.open_hands import read_hands_to_fit
    from service.commands.terminal import say
    from service.training.player.scoring import cross_validate, fit_player

    if hands := read_hands_to_fit(paths, filters, folds):
        numbers, solved = fit_player(hands, run, seed, bets)
        _print({"credit": credit, "seed": seed, "bets": bets, **numbers})
        for name, score in cross_validate(hands, solved, folds, run).items() if folds else ():
            say(f"{name}: {round(score, 4):g}")
    finish(has_result=bool(hands))


@click.command()
@_count("--spots", 2400, "The flops to solve of each kind, asked and played, and twice the turns.")
@_seed
@_stages
@jobs_option
def fit_realization(spots: int, seed: int, stages: Path | None, jobs: int) -> None:
    """Learn from the solver what a call on the flop or the turn collects, and print it as JSON."""
    run = _start(stages, jobs)
    from service.training.realization.fitting import learn_realization

    _print({"seed": seed, "spots": spots, **learn_realization(run, seed, spots)})
    finish(has_result=True)


@click.command()
@_count(
    "--flops", 6000, "The flops to learn from. A fifteenth as many more are solved to score it."
)
@_seed
@_stages
@jobs_option
def fit_flop_values(flops: int, seed: int, stages: Path | None, jobs: int) -> None:
    """Learn from the flop solver what a hand wins after the flop, and print it as JSON."""
    run = _start(stages, jobs)
    from service.training.flop_values.fitting import learn_flop_values
    from service.training.flop_values.scoring import score_flop_values

    values, luck = learn_flop_values(run, seed, flops)
    scores = score_flop_values(run, values, luck, seed, flops)
    _print({"seed": seed, "flops": flops, "scores": scores, **values.to_plain()})
    finish(has_result=True)


FITTING_COMMANDS = fit, fit_realization, fit_flop_values
