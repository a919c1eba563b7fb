"""The `oddsmith` command. Each subcommand imports its work late, to wait only for what it uses."""

import os
import re
import sys
from collections.abc import Sequence
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

import click

from service import __version__
from service.commands.chart_file import fault_in_chart_path
from service.commands.cores import usable_cores
from service.commands.filter_options import with_filters
from service.commands.fitting import FITTING_COMMANDS
from service.commands.options import finish, jobs_option, paths_argument
from service.poker.core.errors import InputError
from service.review.reading.filters import Filters
from service.review.reading.options import Extra, ReviewOptions, Solving, Whose
from service.runtime.settings import SettingError, read_settings
from service.web.text import printable

DEFAULT_BIND = "127.0.0.1:8000"
_MOST_DEFAULT_WORKERS = 4
_ADDRESS = re.compile(r"unix:.+|(?:[\w.-]+|\[[0-9a-fA-F:]+\]):(\d{1,5})", re.ASCII)

_format = click.option(
    "--format", "output_format", type=click.Choice(["table", "jsonl", "csv"]), default="table"
)
_solve = click.option(
    "--solve",
    type=click.Choice([each.value for each in Solving], case_sensitive=False),
    help="What to price: calls and folds; by default also all before the flop; or every bet.",
)
_player = click.option("--player", help="The name to review. Default: each hand's hero.")
_owner = click.option("--owner", help="Whose log it is, where the room does not say.")


def main(arguments: Sequence[str] | None = None) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    try:
        oddsmith(arguments, "oddsmith")
    except BrokenProcessPool:
        sys.exit("oddsmith: a worker was killed, perhaps for lack of memory. Try fewer --jobs.")
    except InputError as fault:
        _drop_output()
        option = "".join(f"--{name}: ".replace("_", "-") for name in fault.path[:1])
        sys.exit(printable(f"oddsmith: {option}{fault.detail}"))
    except (SettingError, OSError) as error:
        _drop_output()
        sys.exit(f"oddsmith: {error}")


class _Commands(click.Group):
    def invoke(self, context: click.Context) -> None:
        try:
            super().invoke(context)
        except BrokenPipeError:  # as under `head`, which has all that it wants
            _drop_output()


def _drop_output() -> None:
    """Python's own flush at exit must not meet the same error again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="oddsmith %(version)s")
@click.pass_context
def oddsmith(context: click.Context) -> None:
    """Exact poker mathematics."""
    if sys.stdout is None and context.invoked_subcommand not in ("serve", "worker"):
        raise OSError("standard output is closed")


def _check_address(_context: click.Context, _option: click.Parameter, text: str) -> str:
    match = _ADDRESS.fullmatch(text)
    if not match or int(match[1] or 0) > 65535:
        raise click.BadParameter(f"write HOST:PORT, as in {DEFAULT_BIND}, or unix:PATH")
    return text


@oddsmith.command(epilog="Settings come from ODDSMITH_* variables.")
@click.option(
    "--bind", default=DEFAULT_BIND, show_default=True, metavar="HOST:PORT", callback=_check_address
)
@click.option(
    "--workers",
    type=click.IntRange(1),
    default=lambda: min(usable_cores(), _MOST_DEFAULT_WORKERS),
    help=f"Worker processes. Default: one a core, at most {_MOST_DEFAULT_WORKERS}.",
)
def serve(bind: str, workers: int) -> None:
    """Start the service."""
    from service.commands.serve import serve

    serve(read_settings(os.environ), bind, workers)


@oddsmith.command(epilog="Settings come from ODDSMITH_* variables.")
@click.option(
    "--workers",
    type=click.IntRange(1),
    default=1,
    show_default=True,
    help="How many short pieces to run at once, and how many long ones beside them.",
)
def worker(workers: int) -> None:
    """Run jobs from the Redis at ODDSMITH_JOBS_URL."""
    from service.commands.worker import work

    if not (settings := read_settings(os.environ)).jobs_url:
        raise SettingError("Set ODDSMITH_JOBS_URL. Without it, `oddsmith serve` runs jobs itself.")
    work(settings, workers)


@oddsmith.command()
def openapi() -> None:
    """Print the OpenAPI description as YAML."""
    from service.commands.openapi import print_specification

    print_specification()
    finish(has_result=True)


def _check_chart(
    _context: click.Context, _option: click.Parameter, path: Path | None
) -> Path | None:
    if path and (fault := fault_in_chart_path(path)):
        raise click.BadParameter(f"{str(path)!r} {fault}.")
    return path


_HAND_PARTS = [extra.value for extra in Extra if extra is not Extra.LEAKS]


def _read_extras(
    context: click.Context, option: click.Parameter, texts: Sequence[str]
) -> frozenset[Extra]:
    known = click.Choice(_HAND_PARTS, case_sensitive=False)
    names = ",".join(texts).replace(",", " ").split()
    return frozenset(Extra(known.convert(name, option, context)) for name in names)


@oddsmith.command()
@paths_argument
@_player
@_owner
@click.option("--count-pair-outs", is_flag=True, help="Count cards that pair a hole card as outs.")
@click.option(
    "--include",
    multiple=True,
    metavar="PARTS",
    callback=_read_extras,
    help=f"Parts to add to each hand, with commas: {', '.join(_HAND_PARTS)}.",
)
@click.option("--everyone", is_flag=True, help="Judge every player whose cards are known.")
@click.option(
    "--no-decisions", is_flag=True, help="Leave leaks and decisions out of the table: it is faster."
)
@_solve
@click.option("--top", type=click.IntRange(0, 10_000), default=10, help="The worst plays to list.")
@_format
@click.option(
    "--chart",
    type=click.Path(path_type=Path),
    callback=_check_chart,
    help="Write the winnings chart there, as SVG.",
)
@jobs_option
@with_filters
def review(
    paths: Sequence[Path],
    filters: Filters,
    player: str | None,
    owner: str | None,
    count_pair_outs: bool,
    include: frozenset[Extra],
    everyone: bool,
    no_decisions: bool,
    solve: str | None,
    top: int,
    output_format: str,
    chart: Path | None,
    jobs: int,
) -> None:
    """Review hand histories: files, folders or zip archives."""
    from service.commands.review import print_review

    if no_decisions and ReviewOptions(include=include, everyone=everyone).has_decisions:
        raise click.UsageError("--no-decisions cannot go with --everyone, decisions or ranges.")
    solving = Solving(solve or (Solving.NONE if no_decisions else Solving.PREFLOP))
    if no_decisions and solving is not Solving.NONE:
        raise click.UsageError(f"--no-decisions cannot go with --solve {solving}.")
    if is_full_table := output_format == "table" and not no_decisions:
        include |= {Extra.DECISIONS}
    options = ReviewOptions(Whose(player, owner), count_pair_outs, include, everyone, solving)
    options = options._replace(
        with_leaks=is_full_table, with_winnings=bool(chart), worst_kept=top * is_full_table
    )
    finish(has_result=print_review(paths, options, filters, output_format, chart, jobs))


@oddsmith.command()
@paths_argument
@_player
@_owner
@_solve
@_format
@jobs_option
@with_filters
def leaks(
    paths: Sequence[Path],
    filters: Filters,
    player: str | None,
    owner: str | None,
    solve: str | None,
    output_format: str,
    jobs: int,
) -> None:
    """Find what a player does more or less often than professionals with the same cards."""
    from service.commands.leaks import print_leaks

    whose, solving = Whose(player, owner), Solving(solve or Solving.PREFLOP)
    finish(has_result=print_leaks(paths, whose, solving, filters, output_format, jobs))


@oddsmith.command()
@paths_argument
@click.option(
    "--most-players",
    type=click.IntRange(0),
    default=100,
    show_default=True,
    help="The players to list, most hands first.",
)
@click.option(
    "--least-hands", type=click.IntRange(0), default=0, help="List only players with so many."
)
@click.option("--names", multiple=True, metavar="LIST", help="List only these players.")
@_format
@jobs_option
@with_filters
def stats(
    paths: Sequence[Path],
    filters: Filters,
    most_players: int,
    least_hands: int,
    names: Sequence[str],
    output_format: str,
    jobs: int,
) -> None:
    """Count each player's habits and results."""
    from service.commands.stats import print_statistics
    from service.review.reports.statistics import Listing

    wanted = [name.strip() for text in names for name in text.split(",") if name.strip()]
    listing = Listing(most_players, least_hands, wanted)
    finish(has_result=print_statistics(paths, listing, filters, output_format, jobs))


for command in FITTING_COMMANDS:
    oddsmith.add_command(command)
