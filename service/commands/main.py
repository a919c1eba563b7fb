"""The `oddsmith` command."""

import argparse
import os
import re
import sys
from collections.abc import Sequence

from service import __version__
from service.runtime.settings import SettingError, read_settings

DEFAULT_BIND = "127.0.0.1:8000"
_MOST_DEFAULT_WORKERS = 4


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    try:
        _run(options)
    except SettingError as error:
        sys.exit(f"oddsmith: {error}")


def _run(options: argparse.Namespace) -> None:
    """Each command is imported late, so that it waits only for what it uses."""
    if options.command == "openapi":
        from service.commands.openapi import print_specification

        print_specification()
    else:
        from service.commands.serve import serve

        serve(read_settings(os.environ), options.bind, options.workers)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("oddsmith", description="Exact poker mathematics over HTTP.")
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
    return parser


def _address(text: str) -> str:
    match = re.fullmatch(r"unix:.+|(?:[\w.-]+|\[[0-9a-fA-F:]+\]):(\d{1,5})", text, re.ASCII)
    if not match or int(match[1] or 0) > 65535:
        raise argparse.ArgumentTypeError(f"write HOST:PORT, as in {DEFAULT_BIND}, or unix:PATH")
    return text


def _worker_count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)
