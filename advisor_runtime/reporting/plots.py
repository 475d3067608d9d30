"""Drawing the report's pictures."""

import io
import textwrap
from collections.abc import Mapping
from typing import Any

from advisor_runtime.metrics.metric import Score, figure

from .result import Plot

BLUE, ORANGE, GREY = "#1f5fa8", "#c8571b", "#7a828c"
STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "report",
    "text.parse_math": False,  # a $ in a column name is not TeX
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "legend.frameon": False,
}


def svg(plot: Plot) -> str:
    """Draw a plot as an inline SVG element."""
    import matplotlib.rcsetup
    from matplotlib.figure import Figure

    colours = matplotlib.rcsetup.cycler(color=[BLUE, ORANGE, "#2e8b57", "#8a4fa8", "#b8860b", GREY])
    with matplotlib.rc_context(STYLE | {"axes.prop_cycle": colours}):
        canvas = Figure(figsize=(7.2, plot.height), layout="constrained")
        plot.draw(canvas.subplots())
        text = io.StringIO()
        canvas.savefig(
            text, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
        )
    return text.getvalue()[text.getvalue().index("<svg") :]


def short(label: object, width: int = 36) -> str:
    """Cut a label to fit beside an axis."""
    text = " ".join(str(label).split())
    return text if len(text) <= width else f"{text[: width - 1]}…"


def intervals(caption: str, scores: Mapping[str, Score], axis: str, mark: str = "") -> Plot:
    """A dot and a line for each score; the one called `mark` stands out."""

    def draw(axes: Any) -> None:
        for at, (name, score) in enumerate(scores.items()):
            colour = ORANGE if name == mark else BLUE
            if score.low is not None:
                axes.plot([score.low, score.high], [at, at], color=colour, linewidth=2)
            axes.plot(score.value, at, "o", color=colour)
            place = {"xytext": (0, 6), "textcoords": "offset points", "ha": "center", "size": 8}
            axes.annotate(figure(score.value), (score.value, at), **place)
        axes.set_yticks(range(len(scores)), [short(name) for name in scores])
        axes.set(ylim=(len(scores) - 0.5, -0.7), xlabel=textwrap.fill(axis, 70))

    return Plot(caption, draw, 0.9 + 0.38 * len(scores))


def bars(caption: str, values: Mapping[str, float], axis: str) -> Plot:
    """A horizontal bar for each value."""

    def draw(axes: Any) -> None:
        axes.barh(range(len(values)), list(values.values()), color=BLUE)
        axes.set_yticks(range(len(values)), [short(name) for name in values])
        axes.set(ylim=(len(values) - 0.5, -0.5), xlabel=textwrap.fill(axis, 70))

    return Plot(caption, draw, 0.9 + 0.27 * len(values))
