"""The `oddsmith` command."""

import argparse
import os
import re
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from service import __version__
from service.runtime.folders import open_cache_folder
from service.runtime.settings import SettingError, read_settings

DEFAULT_BIND = "127.0.0.1:8000"
_MOST_DEFAULT_WORKERS = 4


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    try:
        _run(options)
    except BrokenPipeError:  # as under `head`. Python's own flush at exit must not meet it again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (SettingError, OSError) as error:
        sys.exit(f"oddsmith: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _run(options: argparse.Namespace) -> None:
    """Each command is imported late, so that it waits only for what it uses."""
    if options.command == "openapi":
        from service.commands.openapi import print_specification

        print_specification()
    elif options.command == "review":
        from service.commands.review import Order, review
        from service.queries.review import ReviewOptions

        whose = ReviewOptions(options.player, options.count_pair_outs)
        folder = open_cache_folder(read_settings(os.environ).cache_dir)
        sys.exit(
            review(Order(options.paths, whose, options.format, options.chart, options.jobs, folder))
        )
    else:
        from service.commands.serve import serve

        serve(read_settings(os.environ), options.bind, options.workers)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("oddsmith", description="Exact poker mathematics.")
    parser.add_argument("--version", action="version", version=f"oddsmith {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("openapi", help="print the OpenAPI description as YAML")
    serve = commands.add_parser(
        "serve", help="start the service", epilog="Settings come from ODDSMITH_* variables."
    )
    serve.add_argument(
        "--bind", type=_address, default=DEFAULT_BIND, help=f"HOST:PORT (default {DEFAULT_BIND})"
    )
    serve.add_argument(
        "--workers",
        type=_worker_count,
        default=min(usable_cores(), _MOST_DEFAULT_WORKERS),
        help=f"worker processes (default: one a core, at most {_MOST_DEFAULT_WORKERS})",
    )
    _add_review(commands.add_parser("review", help="review hand histories, with no server"))
    return parser


def _add_review(review: argparse.ArgumentParser) -> None:
    review.add_argument(
        "paths", nargs="+", type=_existing, metavar="PATH", help="a file, folder or zip archive"
    )
    review.add_argument("--player", help="the name to review (default: each hand's hero)")
    review.add_argument(
        "--count-pair-outs", action="store_true", help="count cards that pair a hole card as outs"
    )
    review.add_argument("--format", choices=["table", "jsonl", "csv"], default="table")
    review.add_argument(
        "--chart", type=_new_file, metavar="FILE", help="write the winnings chart there, as SVG"
    )
    review.add_argument(
        "--jobs",
        type=_worker_count,
        default=usable_cores(),
        metavar="N",
        help="processes (default: one a core)",
    )


def _existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text!r} does not exist")
    return Path(text)


def _new_file(text: str) -> Path:
    if Path(text).is_dir() or not Path(text).parent.is_dir():
        raise argparse.ArgumentTypeError(f"{text!r} must be a file in a folder that exists")
    return Path(text)


def _address(text: str) -> str:
    match = re.fullmatch(r"unix:.+|(?:[\w.-]+|\[[0-9a-fA-F:]+\]):(\d{1,5})", text, re.ASCII)
    if not match or int(match[1] or 0) > 65535:
        raise argparse.ArgumentTypeError(f"write HOST:PORT, as in {DEFAULT_BIND}, or unix:PATH")
    return text


def _worker_count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)
