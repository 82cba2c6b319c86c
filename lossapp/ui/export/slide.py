"""A scene as a slide: its title, formulas, read-outs, plots and settings."""

from msgspec import Struct
from PySide6.QtCore import QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter

from lossapp.framework import Lesson
from lossapp.framework.controls import Choice, Knob, Slider, Switch, TextBox, Ticks
from lossapp.framework.numbers import plain
from lossapp.framework.screen import Arithmetic, Formula, Screen
from lossapp.framework.state import State
from lossapp.i18n import _
from lossapp.ui import header
from lossapp.ui.banner import MOST_FORMULAS, paint_title
from lossapp.ui.formula import fitted, picture
from lossapp.ui.plots.figure import paint_figure
from lossapp.ui.tables import ColumnsModel
from lossapp.ui.theme import Theme

SIZE = QSize(1280, 720)
SCALE = 1.15  # a slide has no guide or controls, so its type can be larger
MARGIN = 32
ROW_HEIGHT = 27
LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class Slide(Struct, frozen=True):
    title: str
    formulas: list[Formula]
    screen: Screen
    settings: str
    working: Arithmetic | None  # the arithmetic, if it is open


def slide_of(lesson: Lesson, state: State, title: str = "", screen: Screen | None = None) -> Slide:
    screen = screen or lesson.screen(state)
    view = lesson.guide.views[state.view]
    knobs = [each for each in (*screen.knobs, *screen.more) if isinstance(each, Knob)]
    settings = [_setting(knob) for knob in knobs if knob.id not in state.hidden_controls]
    if screen.playback:
        settings.append(_("Step {position}").format(position=screen.playback.position))
    formulas = [*view.formulas, *screen.formulas][:MOST_FORMULAS]
    tables = screen.arithmetic() if state.arithmetic and screen.arithmetic else ()
    footer = "  ·  ".join(filter(None, settings))
    return Slide(title or view.title, formulas, screen, footer, tables[0] if tables else None)


def _setting(knob: Knob) -> str:
    match knob.control:
        case Slider(label=name):
            return f"{name}: {plain(knob.value, 4)}"
        case Choice(label=name, options=options, more=more) as choice:
            picked = knob.value if isinstance(choice, Ticks) else [knob.value]
            return f"{name}: {', '.join({**options, **more}.get(each, '') for each in picked)}"
        case TextBox(label=name):
            return f"{name}: {knob.value}"
        case Switch(label=name) if knob.value:
            return name
    return ""


def paint_slide(painter: QPainter, slide: Slide, dark: bool = False, page: str = "") -> None:
    theme = Theme(dark, scale=SCALE, live=False)
    painter.fillRect(QRect(0, 0, SIZE.width(), SIZE.height()), theme.colour("paper"))
    width, right = SIZE.width() - 2 * MARGIN, float(SIZE.width() - MARGIN)

    for formula in reversed(slide.formulas):
        drawing = picture(formula, theme)
        size = fitted(drawing, QSizeF(340, 62), theme)
        right -= size.width()
        drawing.render(painter, QRectF(right, 47 - size.height() / 2, size.width(), size.height()))
        right -= MARGIN

    def write(text: str, box: QRect, size: int, role: str) -> None:
        painter.setFont(theme.font(size))
        painter.setPen(theme.text(role))
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        painter.drawText(box, LINE, text)

    paint_title(painter, slide.title, QRect(MARGIN, 8, round(right) - MARGIN, 74), 23, theme)
    write(slide.settings, QRect(MARGIN, 682, width - 70, 26), 12, "muted")
    write(page, QRect(MARGIN + width - 60, 682, 70, 26), 12, "muted")

    screen = slide.screen
    widths = header.readout_widths(screen.readouts, theme)
    box = QRect(MARGIN, 82, width, theme.px(header.HEIGHT))
    header.paint_header(painter, box, screen.readouts, widths, screen.note, theme)
    if slide.working is None:
        paint_figure(painter, screen.figure, QRect(MARGIN, 160, width, 516), theme)
    else:
        paint_figure(
            painter,
            screen.plots[screen.beside_arithmetic],
            QRect(MARGIN, 160, width // 2, 516),
            theme,
        )
        _paint_arithmetic(
            painter, slide.working, QRect(SIZE.width() // 2, 170, width // 2, 500), theme
        )


def _paint_arithmetic(painter: QPainter, working: Arithmetic, box: QRect, theme: Theme) -> None:
    model = ColumnsModel()
    model.set_columns(list(working.columns), list(working.columns.values()))
    across, count = range(len(working.columns)), model.rowCount()
    room = box.height() // ROW_HEIGHT - len(working.totals) - 2
    rows = [
        [model.index(row, column).data() for column in across] for row in range(min(count, room))
    ]
    rest = [_("and {count:,} more rows").format(count=count - room) if count > room else ""]
    lines = [model.names, *rows, rest, *([f"{name} = {value}"] for name, value in working.totals)]
    painter.setPen(theme.text("ink"))
    for down, cells in enumerate(lines):
        painter.setFont(theme.font(15, bold=down in (0, len(lines) - 1)))
        width = box.width() // len(cells)
        for column, text in enumerate(cells):
            place = QRect(
                box.left() + column * width, box.top() + down * ROW_HEIGHT, width, ROW_HEIGHT
            )
            fitted_text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)
            painter.drawText(place, LINE | Qt.AlignmentFlag.AlignRight, fitted_text)
