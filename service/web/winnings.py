"""The chart of a player's running winnings."""

from typing import TYPE_CHECKING

import numpy as np

from service.poker.core.arrays import Floats
from service.poker.core.errors import shorten
from service.web.svg import BLUE, GREY, ORANGE, money, render_svg
from service.web.text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_POINTS = 2000


def draw_winnings(net: Floats, ev_net: Floats, player: str | None) -> str:
    """Return the SVG of two running totals in big blinds, which start from 0."""
    hands = len(net) - 1
    shown = np.unique(np.linspace(0, hands, _MOST_POINTS).round().astype(int))

    def draw(axes: "Axes") -> None:
        axes.axhline(0, color=GREY, linewidth=1)
        for values, name, style, colour in (
            (net, "Won", "-", BLUE),
            (ev_net, "All-in EV", "--", ORANGE),
        ):
            label = f"{name}: {money(round(values[-1], 2))}"
            axes.plot(
                shown,
                values[shown],
                style,
                color=colour,
                linewidth=1.8,
                label=label,
                gid=name,
            )
        axes.locator_params(axis="x", integer=True)
        axes.set(xlim=(0, hands), xlabel="Hands", ylabel="Big blinds")

    title = f"Winnings over {hands:,} hand{'s' * (hands != 1)}"
    whose = f"{printable(shorten(player))} won" if player else "Won"
    summary = (
        f"{whose} {net[-1]:,.1f} big blinds. With each all-in at its value, {ev_net[-1]:,.1f}."
    )
    return render_svg(title, summary, draw)
