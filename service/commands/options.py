"""What several commands share."""

import sys
from pathlib import Path

import click

from service.commands.cores import usable_cores

paths_argument = click.argument(
    "paths",
    nargs=-1,
    required=True,
    metavar="PATH...",
    type=click.Path(exists=True, readable=False, path_type=Path),
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1), default=usable_cores, help="Processes. Default: one a core."
)


def finish(*, has_result: bool) -> None:
    sys.stdout.flush()
    sys.exit(0 if has_result else 1)
