"""A sentence on a plot: its words wrap, as large as the room allows, and each can be picked."""

import unicodedata
from functools import lru_cache

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from lossapp.compute.text import PUNCTUATION
from lossapp.framework.controls import Changes
from lossapp.framework.marks import Words
from lossapp.framework.screen import Plot
from lossapp.ui.plots.labels import Edges
from lossapp.ui.plots.pens import faded, pen
from lossapp.ui.plots.transform import Transform
from lossapp.ui.theme import Theme

SIZES = range(32, 7, -2)
LEAST_WITH_CAPTIONS = 20  # rather than shrink the words further, the captions go
PALEST, DEEPEST = 0.04, 0.62  # any deeper, and the ink would be hard to read
# In font sizes:
CHIP, CAPTION, CAPTION_ROOM, PADDING, GAP = 1.45, 0.62, 0.9, 0.25, 0.2


class Layout(Struct, frozen=True):
    size: int
    captioned: bool
    chips: list[QRectF]
    texts: tuple[str, ...]


def paint_words(painter: QPainter, mark: Words, transform: Transform) -> None:
    theme = transform.theme
    layout = _layout(mark.words, transform.edges, theme)
    em = layout.size * theme.scale
    centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
    for at, (chip, text) in enumerate(zip(layout.chips, layout.texts, strict=True)):
        beyond = mark.depths[at] == float("inf")
        role = "vermilion" if beyond else mark.role
        opacity = PALEST + (DEEPEST - PALEST) * min(mark.depths[at], 1)
        painter.setBrush(faded(theme, role, round(opacity, 2)))
        if at == mark.chosen:
            painter.setPen(pen(theme, "ink", 3, "solid", 1))
        elif at in mark.context:
            painter.setPen(pen(theme, "ink", 1.5, "dashed", 1))
        else:
            painter.setPen(Qt.PenStyle.NoPen)
        painter.drawRoundedRect(chip, em / 5, em / 5)
        painter.setPen(theme.text("ink"))
        painter.setFont(theme.font(layout.size))
        painter.drawText(chip, centred, text)
        if layout.captioned:
            under = QRectF(chip.left(), chip.bottom(), chip.width(), CAPTION_ROOM * em)
            painter.setPen(theme.text(role if beyond else "muted"))
            painter.setFont(theme.font(max(CAPTION * layout.size, 14) * (1 + beyond / 3), True))
            painter.drawText(under, centred, mark.captions[at])


def pick_under(plot: Plot | None, transform: Transform | None, spot: QPointF) -> Changes | None:
    """What a click here would change, if it is on a word."""
    if transform and (mark := _words(plot)):
        chips = _layout(mark.words, transform.edges, transform.theme).chips
        return next((mark.pick(at) for at, chip in enumerate(chips) if chip.contains(spot)), None)
    return None


def pick_beside(plot: Plot | None, steps: int) -> Changes | None:
    """The same for the keys, which go round from the last word to the first."""
    mark = _words(plot)
    return mark.pick((mark.chosen + steps) % len(mark.words)) if mark else None


def _words(plot: Plot | None) -> Words | None:
    return next((each for each in plot.marks if isinstance(each, Words)), None) if plot else None


@lru_cache(maxsize=8)
def _layout(words: tuple[str, ...], edges: Edges, theme: Theme) -> Layout:
    tries = [(size, True) for size in SIZES if size >= LEAST_WITH_CAPTIONS]
    tries += [(size, False) for size in SIZES]
    for size, captioned in tries:
        layout, bottom = _wrapped(words, edges, theme, size, captioned)
        if bottom <= edges[3]:
            break
    return layout


def _wrapped(
    words: tuple[str, ...], edges: Edges, theme: Theme, size: int, captioned: bool
) -> tuple[Layout, float]:
    """The layout at one size, and how far down it reaches."""
    left, top, right = edges[0] + theme.px(2), edges[1] + theme.px(2), edges[2] - theme.px(2)
    em = size * theme.scale
    pitch = (CHIP + (CAPTION_ROOM if captioned else 0) + GAP) * em
    room = right - left - 2 * PADDING * em
    texts, lengths = zip(*(_fitted(word, size, room, theme) for word in words), strict=True)
    mirrored = unicodedata.bidirectional(words[0][0]) in ("R", "AL")  # Hebrew, Arabic
    chips, x = [], left
    widths = [max(length + 2 * PADDING * em, CHIP * em) for length in lengths]
    for width, following in zip(widths, [*words[1:], ""], strict=True):
        trailing = (GAP + CHIP) * em if following in PUNCTUATION else 0  # it stays by its word
        if x > left and x + width + trailing > right:
            x, top = left, top + pitch
        chips.append(QRectF(left + right - x - width if mirrored else x, top, width, CHIP * em))
        x += width + GAP * em
    return Layout(size, captioned, chips, texts), top + pitch - GAP * em


@lru_cache(maxsize=1024)
def _fitted(word: str, size: int, room: float, theme: Theme) -> tuple[str, float]:
    metrics = QFontMetricsF(theme.font(size))
    text = metrics.elidedText(word, Qt.TextElideMode.ElideRight, room)
    return text, metrics.horizontalAdvance(text)
