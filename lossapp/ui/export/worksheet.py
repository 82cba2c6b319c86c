"""A worksheet, or its answer key, as a PDF."""

import html

from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QPageSize, QPainter, QTextDocument

from lossapp.files.worksheet import Problem, label, problems
from lossapp.i18n import _
from lossapp.ui.export.formats import pdf_writer, written
from lossapp.ui.theme import Theme

MARGIN = 68
PER_PAGE = 3


def worksheet_pdf(seed: int, key: bool) -> bytes:
    title = _("Loss functions: worksheet {label}").format(label=label(seed))
    if key:
        title = _("Answer key to worksheet {label}, seed {seed}").format(
            label=label(seed), seed=seed
        )

    def write(buffer: QBuffer) -> None:
        writer = pdf_writer(buffer, title, QPageSize(QPageSize.PageSizeId.A4))
        width, room = writer.width() - 2 * MARGIN, (writer.height() - 2 * MARGIN - 50) / PER_PAGE
        with QPainter(writer) as painter:
            for index, problem in enumerate(problems(seed)):
                if index % PER_PAGE == 0:
                    if index:
                        writer.newPage()
                    _place(painter, f"<h2>{title}</h2>", QRectF(MARGIN, MARGIN, width, 50))
                top = MARGIN + 50 + index % PER_PAGE * room
                _place(painter, _html(index + 1, problem, key), QRectF(MARGIN, top, width, room))

    return written(write)


def _html(number: int, problem: Problem, key: bool) -> str:
    rows = "".join(
        f"<tr><th align=left>{html.escape(name)}</th>"
        + "".join(f"<td align=right width=52>{html.escape(cell)}</td>" for cell in cells)
        + "</tr>"
        for name, cells in problem.table.items()
    )
    style = 'border=1 cellpadding=4 style="border-collapse:collapse; border-color:#C9CFD8"'
    answer = f'<p style="color:#0072B2">{html.escape(problem.answer)}</p>' if key else ""
    return (
        f"<h3>{number}. {html.escape(problem.title)}</h3><p>{html.escape(problem.question)}</p>"
        f"<table {style}>{rows}</table>{answer}"
    ).replace("\n", "<br>")


def _place(painter: QPainter, markup: str, box: QRectF) -> None:
    text = QTextDocument()
    text.setDefaultFont(Theme(live=False).font(15))
    text.setHtml(f'<body style="color:black">{markup}</body>')
    text.setTextWidth(box.width())
    painter.save()
    painter.translate(box.topLeft())
    text.drawContents(painter)
    painter.restore()
