"""Slides as PNG, SVG and PDF."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from lossapp.ui.export.slide import SIZE, Slide, paint_slide

PNG_SCALE = 1.5  # 1920×1080
DPI = 96
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # Qt writes these as they are


def written(write: Callable[[QBuffer], object]) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    write(buffer)
    return bytes(buffer.data().data())


def image(slide: Slide, dark: bool = False) -> QImage:
    picture = QImage(SIZE * PNG_SCALE, QImage.Format.Format_RGB32)
    with QPainter(picture) as painter:
        painter.scale(PNG_SCALE, PNG_SCALE)
        paint_slide(painter, slide, dark)
    return picture


def png(slide: Slide, dark: bool = False) -> bytes:
    return written(lambda buffer: image(slide, dark).save(buffer, "PNG"))  # type: ignore[call-overload]


def svg(slide: Slide, dark: bool = False) -> bytes:
    def write(buffer: QBuffer) -> None:
        generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default cannot clip
        generator.setOutputDevice(buffer)
        generator.setResolution(DPI)
        generator.setSize(SIZE)
        generator.setViewBox(QRect(0, 0, SIZE.width(), SIZE.height()))
        generator.setTitle(slide.title)
        generator.setDescription(" ".join(plot.description for plot in slide.screen.plots))
        with QPainter(generator) as painter:
            paint_slide(painter, slide, dark)

    text = NOT_XML.sub(" ", written(write).decode(errors="replace"))
    # The text stays text, so a machine without our font needs another of its kind.
    return text.replace('family="Inter"', 'family="Inter, Arial, sans-serif"').encode()


def pdf_writer(buffer: QBuffer, title: str, size: QPageSize) -> QPdfWriter:
    writer = QPdfWriter(buffer)
    writer.setCreator("LossApp")
    writer.setTitle(title)
    writer.setResolution(DPI)
    writer.setPageSize(size)
    writer.setPageMargins(QMarginsF())
    return writer


def pdf_of(slides: Sequence[Slide], title: str, dark: bool = False) -> bytes:
    def write(buffer: QBuffer) -> None:
        writer = pdf_writer(buffer, title, QPageSize(QSizeF(SIZE) / DPI, QPageSize.Unit.Inch))
        with QPainter(writer) as painter:
            for number, slide in enumerate(slides, 1):
                if number > 1:
                    writer.newPage()
                paint_slide(painter, slide, dark, f"{number} / {len(slides)}" * (len(slides) > 1))

    return written(write)


def pdf(slide: Slide, dark: bool = False) -> bytes:
    return pdf_of([slide], slide.title, dark)


FORMATS = {".png": png, ".svg": svg, ".pdf": pdf}
