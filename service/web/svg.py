"""Turn a drawing into SVG: titled, free of scripts, and the same bytes every time."""

import io
import threading
from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "oddsmith",  # otherwise the ids are random
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.color": "#e3e7ec",
}
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))

_drawing = threading.Lock()  # matplotlib's settings belong to the whole process


def render_svg(title: str, description: str, draw: Callable[["Axes"], None]) -> str:
    output = io.StringIO()
    with _drawing:
        # Loaded for the first chart: most workers never draw one.
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        with rc_context(_STYLE):
            figure = Figure(figsize=(5.4, 4.2))
            axes = figure.add_axes((0.145, 0.3, 0.82, 0.59))
            draw(axes)
            figure.suptitle(title, y=0.97, fontsize=11.5, fontweight="bold")
            figure.legend(loc="lower center", ncols=2, frameon=False, fontsize=10)
            figure.savefig(output, format="svg", metadata=_NO_METADATA)
            figure.clear()
    document = output.getvalue()
    opening, _, rest = document[document.index("<svg") :].partition(">")
    labels = f"<title>{escape(title)}</title>\n <desc>{escape(description)}</desc>"
    return f'{opening} role="img">\n {labels}{rest}'
