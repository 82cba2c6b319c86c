"""Words with formulas among them, laid out and painted as vectors. No HTML is involved."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtSvg import QSvgRenderer

from lossapp.framework.markup import Block, Run
from lossapp.ui.formula import SIZE, typed_picture
from lossapp.ui.theme import Theme

HEADINGS = {1: 1.5, 2: 1.2}  # times the size of the text
MOST_FORMULAS = 80
SPACE = "\N{NO-BREAK SPACE}"  # stretched to a formula's width, it keeps that formula's place
NEW_LINE = "\N{LINE SEPARATOR}"

Placed = tuple[int, QSvgRenderer, QRectF]  # a formula's place in its text, and its box from there


class RichText:
    def __init__(
        self,
        blocks: Sequence[Block],
        size: float,
        width: float,
        theme: Theme,
        role: str,
        centred: bool,
    ) -> None:
        self._theme, self._colour = theme, theme.text(role)
        self._layouts: list[QTextLayout] = []
        self.formulas: list[tuple[QSvgRenderer, QRectF]] = []
        self._markers: list[tuple[QPointF, str, QFont]] = []
        self.mistakes: list[str] = []  # the formulas that could not be typeset
        self.width = self.height = 0.0
        em, before = size * theme.scale, None
        for block in blocks:
            if before:
                self.height += em * (
                    0.3 if block.depth and before.depth else 0.75 if before.heading else 0.6
                )
            self._add(block, size * HEADINGS.get(block.heading, 1), width, centred)
            before = block

    def paint(self, painter: QPainter, corner: QPointF) -> None:
        painter.setPen(self._colour)
        for layout in self._layouts:
            layout.draw(painter, corner)
        for spot, marker, font in self._markers:
            painter.setFont(font)
            painter.drawText(corner + spot, marker)
        for drawing, box in self.formulas:
            painter.save()
            drawing.render(painter, box.translated(corner))
            painter.restore()

    def _add(self, block: Block, size: float, width: float, centred: bool) -> None:
        font = self._theme.font(size, bold=block.heading > 0)
        metrics = QFontMetricsF(font)
        indent = min(1.3 * size * self._theme.scale * block.depth, width / 2)
        layout, placed = self._layout(block, size, width - indent)
        middle = centred or [run.kind for run in block.runs] == ["display"]
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width - indent)
            own = [each for each in placed if 0 <= each[0] - line.textStart() < line.textLength()]
            baseline = self.height + max([metrics.ascent(), *(-box.top() for *__, box in own)])
            left = indent + middle * (width - indent - line.naturalTextWidth()) / 2
            line.setPosition(QPointF(left, baseline - line.ascent()))
            for at, drawing, box in own:
                self.formulas.append((drawing, box.translated(line.cursorToX(at)[0], baseline)))  # type: ignore[index]
            if block.marker and not line.textStart():
                before = metrics.horizontalAdvance(f"{block.marker}  ")
                self._markers.append((QPointF(left - before, baseline), block.marker, font))
            self.height = baseline + max(
                [metrics.descent(), *(box.bottom() + 2 for *__, box in own)]
            )
            self.width = max(self.width, indent + line.naturalTextWidth())
        layout.endLayout()
        self._layouts.append(layout)

    def _layout(self, block: Block, size: float, width: float) -> tuple[QTextLayout, list[Placed]]:
        text, ranges = "", []
        placed: list[Placed] = []
        for run in block.runs:
            style, words = QTextCharFormat(), run.text.replace("\n", NEW_LINE)
            font = QFont(self._theme.font(size, run.bold or block.heading > 0))
            font.setItalic(run.italic)
            if run.kind == "code":
                style.setBackground(self._theme.colour("panel"))
            elif run.kind != "words":
                if drawing := self._drawing(run, len(placed)):
                    box = _scaled(drawing.viewBoxF(), size * self._theme.scale, width)
                    placed.append((_length(text), drawing, box))
                    stretch = box.width() - QFontMetricsF(font).horizontalAdvance(SPACE)
                    font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, stretch)
                    words = SPACE
                else:
                    self.mistakes.append(run.text)
                    words = f"${words}$"
                    font.setUnderline(True)
                    style.setForeground(self._theme.text("vermilion"))
            style.setFont(font)
            styled = QTextLayout.FormatRange()
            styled.start, styled.length, styled.format = _length(text), _length(words), style
            ranges.append(styled)
            text += words
        layout = QTextLayout(text, self._theme.font(size, block.heading > 0))
        layout.setFormats(ranges)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        return layout, placed

    def _drawing(self, run: Run, placed: int) -> QSvgRenderer | None:
        if len(self.formulas) + placed + len(self.mistakes) >= MOST_FORMULAS:
            return None
        return typed_picture(run.text, run.kind == "inline", self._colour.name())


@lru_cache(maxsize=256)
def rich_text(
    blocks: tuple[Block, ...],
    size: float,
    width: float,
    theme: Theme,
    role: str = "ink",
    centred: bool = False,
) -> RichText:
    return RichText(blocks, size, width, theme, role, centred)


def fitting(
    blocks: tuple[Block, ...],
    room: QSizeF,
    sizes: Iterable[int],
    theme: Theme,
    centred: bool = False,
) -> RichText:
    """In the first of these sizes that fits, or else in the last."""
    for size in sizes:
        text = rich_text(blocks, size, room.width(), theme, centred=centred)
        if text.height <= room.height():
            break
    return text


def _scaled(box: QRectF, size: float, width: float) -> QRectF:
    """A formula's box, from its baseline. Its letters are smaller than the text's of one size."""
    scale = min(1.12 * size / SIZE, width / box.width(), 8 * size / box.height())
    return QRectF(0, box.top() * scale, box.width() * scale, box.height() * scale)


def _length(text: str) -> int:
    """As Qt counts it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
