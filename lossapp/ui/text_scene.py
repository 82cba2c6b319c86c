"""A text scene: its Markdown, its picture and its question. There is one layout."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from lossapp.files.lecture.scene import Scene
from lossapp.files.picture import stored_picture
from lossapp.framework.markup import LONGEST, Block, blocks, plain_text
from lossapp.framework.questions import Attempt
from lossapp.i18n import _
from lossapp.ui.asking import STRIP_MARGIN, QuestionLayout, QuestionStrip
from lossapp.ui.document import Document
from lossapp.ui.errors import reported
from lossapp.ui.richtext import RichText, fitting
from lossapp.ui.theme import Theme

SIZES = range(37, 11, -1)  # at 1280×720; the first that fits is used
MARGINS = 64, 40
QUESTION_SIZE = 30


class TextLayout:
    """The first heading spans the top. The picture is beside the rest, or alone in the middle."""

    def __init__(self, markdown: str, picture: bytes, box: QRectF, theme: Theme) -> None:
        parts = blocks(markdown)
        self._picture = _image(picture) if picture else None
        self._texts: list[tuple[RichText, QPointF]] = []
        self.fits = len(markdown) <= LONGEST
        if not picture and _is_title(parts):
            text = fitting(parts, box.size(), range(42, 11, -1), theme, centred=True)
            self._place(text, box.adjusted(0, max(box.height() - text.height, 0) * 0.45, 0, 0))
            return
        if parts and parts[0].heading:
            heading = fitting(
                (replace(parts[0], heading=1),),
                QSizeF(box.width(), box.height() / 4),
                range(32, 11, -1),
                theme,
            )
            self._place(heading, box)
            parts, box = parts[1:], box.adjusted(0, heading.height + theme.px(26), 0, 0)
        self._picture_box = box
        if parts and self._picture:
            tall = box.height() * self._picture.width() / self._picture.height()
            split = box.width() - min(tall, 0.48 * box.width())
            self._picture_box = box.adjusted(split, 0, 0, 0)
            box = QRectF(box.topLeft(), QSizeF(split - theme.px(36), box.height()))
        self._place(fitting(parts, box.size(), SIZES, theme), box)

    @property
    def mistakes(self) -> list[str]:
        return [each for text, __ in self._texts for each in text.mistakes]

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        for text, corner in self._texts:
            text.paint(painter, corner)
        if self._picture:
            box = self._picture_box
            size = QSizeF(self._picture.size()).scaled(
                box.size(), Qt.AspectRatioMode.KeepAspectRatio
            )
            painter.drawImage(
                QRectF(QPointF(box.center().x() - size.width() / 2, box.top()), size), self._picture
            )

    def _place(self, text: RichText, box: QRectF) -> None:
        self._texts.append((text, box.topLeft()))
        self.fits &= text.height <= box.height()


def arranged(
    scene: Scene, attempt: Attempt | None, size: QSize, theme: Theme, offer: bool
) -> tuple[TextLayout, QuestionLayout | None, QPointF]:
    """The text, and any question with its corner. On its own, a question takes the middle."""
    theme = replace(theme, scale=max(round(min(size.width() / 1280, size.height() / 720), 2), 0.2))
    across, down = map(theme.px, MARGINS)
    box = QRectF(QPointF(), QSizeF(size)).adjusted(across, down, -across, -down)
    question, corner = None, QPointF()
    if attempt:
        alone = not (scene.text.strip() or scene.picture)
        room = QSizeF(box.width(), box.height() * (1 if alone else 0.45))
        question = QuestionLayout(attempt, room, 40 if alone else QUESTION_SIZE, theme, offer)
        spare = box.height() - question.height
        corner = box.topLeft() + QPointF(0, round(spare * (0.45 if alone else 1)))
        box.setHeight(max(spare - down / 2, 1))
    return TextLayout(scene.text, scene.picture, box, theme), question, corner


def paint_text_scene(
    painter: QPainter, scene: Scene, attempt: Attempt | None, size: QSize, theme: Theme
) -> None:
    text, question, corner = arranged(scene, attempt, size, theme, offer=False)
    text.paint(painter)
    if question:
        question.paint(painter, corner)


def _is_title(parts: Sequence[Block]) -> bool:
    """A heading with no more than a line or two under it."""
    plain = all(
        not part.depth and all(run.kind != "display" for run in part.runs) for part in parts
    )
    return (
        plain and 0 < len(parts) <= 3 and parts[0].heading == 1 and len(plain_text(parts[1:])) < 120
    )


@lru_cache(maxsize=4)
def _image(picture: bytes) -> QImage:
    decoded = stored_picture(picture)
    return QImage(
        decoded.tobytes(), *decoded.size, 3 * decoded.width, QImage.Format.Format_RGB888
    ).copy()


class TextPage(QWidget):
    """It is as large as the window allows, whatever the size of the interface."""

    drawn = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._theme = document, Theme()
        self.laid: TextLayout | None = None
        self.question = QuestionStrip()
        self.question.setParent(self)
        self.setAccessibleName(_("Text scene"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        document.changed.connect(self.redraw)

    def set_look(self, theme: Theme) -> None:
        self._theme = theme
        self.redraw()

    @reported
    def redraw(self) -> None:
        now, scene = self._document.now, self._document.now.current_scene
        if not self.isVisible() or scene is None or scene.tab:
            return
        offer = not self._document.presenting
        self.laid, question, corner = arranged(scene, now.attempt, self.size(), self._theme, offer)
        self.question.show_layout(question)
        self.question.move(corner.toPoint() - QPoint(STRIP_MARGIN, 0))
        if question:
            self.question.resize(round(question.width) + 2 * STRIP_MARGIN, self.question.height())
        self.setAccessibleDescription(plain_text(blocks(scene.text)))
        self.update()
        self.drawn.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    @reported
    def paintEvent(self, event: QPaintEvent) -> None:
        if self.laid:
            with QPainter(self) as painter:
                self.laid.paint(painter)
