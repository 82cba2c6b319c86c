"""Typeset formulas."""

import re
import threading
from functools import cache, lru_cache, partial
from importlib.resources import files
from typing import Any

from PySide6.QtCore import QByteArray, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QSizePolicy, QWidget

from lossapp.framework.jobs import Job
from lossapp.framework.screen import Formula
from lossapp.i18n import _
from lossapp.ui.theme import Theme
from lossapp.ui.threads import from_any_thread

SIZE = 20
AFTER_FRAME = 0.04  # seconds; typesetting any sooner would hold up the plots
LONGEST, DEEPEST, MOST_WORK = 500, 20, 5000  # of a typed formula
MOST_STRETCH = 100_000  # of a bracket, in thousandths of an em
_MACRO = re.compile(r"\\([a-z]?def|let|(re)?new\w+|Declare\w+)\b")
_ROWS = ("mrow", "mtd", "mstyle", "mpadded", "menclose", "mphantom")  # ziamath lays these out twice
_INK = "#010203"  # stands in for the colour, so that one typesetting serves every theme
_NEGATION = re.compile(r"([=,]\s*)-")  # ziamath would space it as a subtraction
_BOLD_THETA = re.compile(r"\\(boldsymbol|bm|mathbf)\s*(\\theta\b|\{\\theta\})")
_typeset: dict[str, str] = {}  # the lessons' own formulas
_one_at_a_time = threading.Lock()


def typeset(latex: str) -> str:
    """The formula as SVG. Too slow for a drag, and its import is too slow for the first frame."""
    if latex not in _typeset:
        _typeset[latex] = _svg(latex)
    return _typeset[latex]


@lru_cache(maxsize=512)
def typed_picture(latex: str, inline: bool, colour: str) -> QSvgRenderer | None:
    """A formula that a user has typed, or None if it is faulty or too much to typeset."""
    try:
        drawing = (
            QSvgRenderer(QByteArray(_svg(latex, inline).replace(_INK, colour).encode()))
            if _is_tame(latex)
            else None
        )
    except Exception:  # neither library says what a bad formula raises, and it varies widely
        return None
    return drawing if drawing and drawing.isValid() and not drawing.viewBoxF().isEmpty() else None


def _is_tame(latex: str) -> bool:
    """Each level of nesting doubles the time to typeset, and a macro can grow without end."""
    from latex2mathml.converter import convert_to_element

    bare = re.sub(r"\\[{}\\]", "", latex)
    if len(latex) > LONGEST or _MACRO.search(latex) or bare.count("{") != bare.count("}"):
        return False
    level, work = [(convert_to_element(latex), 1)], 0
    for __ in range(DEEPEST):
        if any(re.match(r"\\\w", each.text or "") for each, __ in level):  # an unknown command
            return False
        work += sum(times for __, times in level)
        level = [
            (child, times * (2 if each.tag in _ROWS else 1))
            for each, times in level
            for child in each
        ]
    return not level and work <= MOST_WORK


@cache
def _set_up_ziamath() -> None:
    from ziafont.font import Font
    from ziamath.config import config
    from ziamath.mathtable import MathAssembly
    from ziamath.zmath import loadedfonts

    config.svg2 = False  # Qt garbles <symbol> elements
    # It sets a formula in one font, which has no Chinese.
    maths = loadedfonts["default"]
    chinese = cache(partial(Font, str(files("lossapp.resources") / "fonts/Chinese-Regular.ttf")))
    maths.glyph = lambda char: Font.glyph(maths if maths.glyphindex(char) else chinese(), char)  # type: ignore[method-assign]
    assemble = MathAssembly.assemble

    def within_reason(parts: MathAssembly, reqsize: float, minoverlap: float) -> Any:
        """Its time grows with the square of the size, and \\hspace can ask for any."""
        if not reqsize <= MOST_STRETCH:
            raise ValueError(reqsize)
        return assemble(parts, reqsize, minoverlap)

    MathAssembly.assemble = within_reason  # type: ignore[assignment]


def _svg(latex: str, inline: bool = False) -> str:
    with _one_at_a_time:
        from ziamath.zmath import Latex

        _set_up_ziamath()
        # Small and slanted, θ reads as ϑ. Upright, it is the letter on the sliders.
        source = _BOLD_THETA.sub("𝛉", latex).replace(r"\operatorname*", r"\operatorname")
        source = _NEGATION.sub(r"\1{-}", source).replace(r"\theta", r"\mathrm{\theta}")
        svg = Latex(source, size=SIZE, color=_INK, inline=inline).svg()
        # Given no outline, Qt's PDF and SVG writers add a heavy one of their own.
        # This one also keeps hairlines, such as θ's bar, visible from the back row.
        return svg.replace("<svg ", f'<svg stroke="{_INK}" stroke-width="0.4" ', 1)


def picture(formula: Formula, theme: Theme) -> QSvgRenderer:
    svg = (_typeset.get(formula.latex) or typeset(formula.latex)).replace(
        _INK, theme.text(formula.role).name()
    )
    return QSvgRenderer(QByteArray(svg.encode()))


def fitted(drawing: QSvgRenderer, room: QSizeF, theme: Theme) -> QSizeF:
    size = drawing.viewBoxF().size() * theme.scale
    return size.scaled(size.boundedTo(room), Qt.AspectRatioMode.KeepAspectRatio)


class FormulaView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.drawing: QSvgRenderer | None = None
        self._shown: tuple[Formula, Theme] | None = None
        self._job: Job | None = None
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_formula(self, formula: Formula, theme: Theme) -> None:
        if (formula, theme) != self._shown:
            self._shown, self._job = (formula, theme), None
            self.setAccessibleName(_("Formula: {spoken}").format(spoken=formula.spoken))
            self._load()

    def _load(self) -> None:
        if self._job and self._job.done.is_set():
            self._job.result()  # raises what the typesetting raised
        if self._shown:
            self.drawing = picture(*self._shown) if self._shown[0].latex in _typeset else None
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        theme = self._shown[1] if self._shown else Theme()
        if self.drawing is None:
            return QSize(theme.px(200), theme.px(44))
        return fitted(self.drawing, QSizeF(theme.px(252), theme.px(90)), theme).toSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        formula, theme = self._shown
        if self.drawing is None:
            work, then = partial(typeset, formula.latex), from_any_thread(self._load)
            self._job = self._job or Job(work, then, AFTER_FRAME)
            return
        size = fitted(self.drawing, QSizeF(self.size()), theme)
        top = (self.height() - size.height()) / 2
        with QPainter(self) as painter:
            self.drawing.render(painter, QRectF(0, top, size.width(), size.height()))


class FormulaList(QWidget):
    """Any number of formulas, in the layout that it is given."""

    def __init__(self) -> None:
        super().__init__()
        self.views: list[FormulaView] = []
        self._shown: object = None

    def show_formulas(self, formulas: list[Formula], theme: Theme) -> None:
        layout = self.layout()
        if layout is None or (formulas, theme) == self._shown:
            return
        self._shown = formulas, theme
        while len(self.views) < len(formulas):
            self.views.append(FormulaView())
            layout.addWidget(self.views[-1])
        for index, view in enumerate(self.views):
            view.setVisible(index < len(formulas))
            if index < len(formulas):
                view.show_formula(formulas[index], theme)
