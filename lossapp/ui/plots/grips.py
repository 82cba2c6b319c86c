"""Whatever can be picked up on a plot: its handles, and the points of its data."""

from collections.abc import Callable
from functools import partial

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QPointF

from lossapp.framework.controls import Changes, Editor
from lossapp.framework.marks import Handle, Points
from lossapp.framework.screen import Plot
from lossapp.i18n import _
from lossapp.ui.plots.transform import Transform

Key = str | int  # a handle's name or a point's row: it outlives the redraws of a drag


class Grip(Struct, frozen=True):
    handle: Handle
    remove: Callable[[], Changes] | None = None


def keys(plot: Plot) -> list[Key]:
    """Handles that move, then those that only click, then points."""
    handles = [mark for mark in reversed(plot.marks) if isinstance(mark, Handle) and _live(mark)]
    names = [handle.name for handle in sorted(handles, key=lambda handle: handle.move is None)]
    rows = [row for mark in _editable(plot) for row in np.asarray(mark.rows).tolist()]
    return [*names, *sorted(rows)]


def grip(plot: Plot, key: Key | None) -> Grip | None:
    if isinstance(key, int) and plot.editor and key < len(plot.editor.data):
        return _point(plot.editor, key)
    handles = (mark for mark in plot.marks if isinstance(mark, Handle) and mark.name == key)
    return next(map(Grip, handles), None)


def nearest(plot: Plot, transform: Transform, spot: QPointF) -> Key | None:
    """What is under the pointer. Of two things in one place, the one that can move wins."""
    within: list[tuple[float, Key]] = []
    for mark in reversed(plot.marks):
        if isinstance(mark, Handle) and _live(mark):
            away = transform.spot(mark.x, mark.y) - spot
            distance = float(np.hypot(away.x(), away.y())) / transform.theme.scale
            if distance < mark.size * 0.85 + 2:
                within.append((distance - (4 if mark.move else 0), mark.name))
    for points in _editable(plot):
        distances = np.hypot(*(transform.spots(points.x, points.y) - spot.toTuple()).T)
        if len(distances) and distances.min() < transform.theme.px(points.size / 2 + 5):
            row = np.asarray(points.rows)[distances.argmin()]
            within.append((distances.min() / transform.theme.scale, int(row)))
    return min(within, key=lambda each: each[0])[1] if within else None


def background(plot: Plot) -> Key | None:
    """What a drag on empty space moves."""
    handles = (mark for mark in plot.marks if isinstance(mark, Handle) and mark.anywhere)
    return next((handle.name for handle in handles), None)


def _live(handle: Handle) -> bool:
    return bool(handle.move or handle.click)


def _editable(plot: Plot) -> list[Points]:
    shown = plot.marks if plot.editor else ()
    return [mark for mark in shown if isinstance(mark, Points) and mark.rows is not None]


def _point(editor: Editor, row: int) -> Grip:
    data, flip = editor.data, None
    if editor.relabel and data.classes:
        flip = partial(editor.relabel, row, (int(data.labels[row]) + 1) % len(data.classes))
    x, y = float(data.x[row]), float(data.y[row])
    handle = Handle(
        x, y, _("point {row}").format(row=row + 1), partial(editor.move, row), flip, size=14
    )
    return Grip(handle, partial(editor.remove, [row]) if len(data) > 1 else None)
