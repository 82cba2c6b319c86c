"""Small marks that many plots are made of."""

from lossapp.compute.arrays import Span
from lossapp.framework.marks import Boxes, Curve, Label, Segments


def zero_level(across: Span) -> Curve:
    return Curve(across, (0, 0), "faint", 1.5)


def drop_line(x: float, y: float) -> Segments:
    """From a spot straight down to 0."""
    return Segments((x,), (0,), (x,), (y,), "muted", 1.5, "dotted")


def bar(x: float, half_width: float, ends: Span, role: str, opacity: float, outline: bool) -> Boxes:
    bottom, top = ends
    return Boxes((x - half_width,), (bottom,), (x + half_width,), (top,), role, opacity, outline)


def inscription(x: float, y: float, text: str, bold: bool) -> Label:
    """Words inside a shape, which they must not leave."""
    return Label(x, y, text, "ink", "centre", bold=bold, dodges=False)
