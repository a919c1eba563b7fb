"""Turn a drawing into SVG: titled, free of scripts, and the same bytes every time."""

import io
import threading
from collections.abc import Callable
from fractions import Fraction
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

BLUE, ORANGE, INK, GREY, SHADE = "#0b62a4", "#c25e00", "#1c2530", "#66717e", "#dcebf7"

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "oddsmith",  # otherwise the ids are random
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 11,
    "text.parse_math": False,  # a $ in a name is no formula
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.color": "#e3e7ec",
}
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))

_drawing = threading.Lock()  # matplotlib's settings belong to the whole process


def money(amount: Fraction | float) -> str:
    size = abs(float(amount))
    if size and not 1 <= size < 10**7:
        return _short(float(amount))
    return f"{float(amount):,.{2 if size < 10_000 else 0}f}".removesuffix(".00")


def _short(value: float, _place: float = 0) -> str:
    """At most six characters or so, at any stakes."""
    for suffix, unit in (("B", 1e9), ("M", 1e6), ("k", 1e3)):
        if unit <= abs(value) < 1e12:
            return f"{value / unit:.4g}{suffix}"
    return f"{value:.3g}" if abs(value) < 1 or abs(value) >= 1e12 else f"{value:.4g}"


def render_svg(title: str, description: str, draw: Callable[["Axes"], None]) -> str:
    output = io.StringIO()
    with _drawing:
        # Loaded for the first chart: most workers never draw one.
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        with rc_context(_STYLE):
            figure = Figure(figsize=(5.4, 4.5))
            axes = figure.add_axes((0.16, 0.345, 0.79, 0.56))
            draw(axes)
            axes.locator_params(nbins=6)
            axes.xaxis.set_major_formatter(_short)
            axes.yaxis.set_major_formatter(_short)
            figure.suptitle(title, y=0.975, fontsize=11.5, fontweight="bold")
            if axes.get_legend_handles_labels()[0]:
                look: dict[str, Any] = {"frameon": False, "fontsize": 9.5, "columnspacing": 1}
                figure.legend(loc="upper center", bbox_to_anchor=(0.5, 0.225), ncols=2, **look)
            figure.savefig(output, format="svg", metadata=_NO_METADATA)
            figure.clear()
    document = output.getvalue()
    opening, _, rest = document[document.index("<svg") :].partition(">")
    labels = f"<title>{escape(title)}</title>\n <desc>{escape(description)}</desc>"
    return f'{opening} role="img">\n {labels}{rest}'
