"""The filters, as options of a command."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import partial, wraps
from typing import Any

import click

from service.histories.hand import Kind, Limit
from service.poker.core.errors import InputError
from service.poker.core.variants import MOST_PLAYERS, Game
from service.review.reading.filters import Filters, read_moment, read_position


def _name_among(names: Iterable[StrEnum]) -> Callable[[str], Any]:
    known = {name.value: name for name in names}
    return lambda text: known[click.Choice(list(known))(text.lower().replace("-", "_"))]


def _amount(text: str) -> Fraction:
    return Fraction(str(click.FloatRange(0, 1e15, min_open=True)(text)))


def _option(name: str, read: Callable[[str], Any], what: str, metavar: str = "LIST") -> Any:
    def callback(_context: click.Context, _option: click.Parameter, texts: Sequence[str]) -> Any:
        try:
            if metavar == "DATE":
                return read(texts[-1]) if texts else None
            return [read(each) for each in ",".join(texts).replace(",", " ").split()]
        except (InputError, ValueError) as fault:
            raise click.BadParameter(str(getattr(fault, "detail", fault))) from None

    help_text = f"Report only hands {what}."
    return click.option(name, multiple=True, metavar=metavar, callback=callback, help=help_text)


_OPTIONS = (
    _option("--since", partial(read_moment, ends_day=False), "from this date or time", "DATE"),
    _option("--until", partial(read_moment, ends_day=True), "up to this date or time", "DATE"),
    _option("--kind", _name_among(Kind), f"of these kinds: {', '.join(Kind)}"),
    _option("--game", _name_among(Game), f"of these games: {', '.join(Game)}"),
    _option("--limit", _name_among(Limit), f"with these limits: {', '.join(Limit)}"),
    _option("--big-blind", _amount, "with these big blinds"),
    _option("--position", read_position, "in these positions, such as CO,BTN"),
    _option("--seats", click.IntRange(2, MOST_PLAYERS), "with so many players dealt in"),
)


def with_filters(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options, as one argument named `filters`."""

    @wraps(command)
    def filtered(**options: Any) -> None:
        filters = Filters(*map(options.pop, Filters._fields))
        for fault in filters.faults():
            raise click.BadParameter(fault.detail, param_hint="--since")
        command(filters=filters, **options)

    for option in reversed(_OPTIONS):
        option(filtered)
    return filtered
