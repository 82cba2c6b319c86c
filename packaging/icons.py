"""The icon in each system's format. Both .ico and .icns are an index and some PNG files."""

import struct
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

ICO = (16, 24, 32, 48, 64, 256)
ICNS = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def write_icons(svg: Path, folder: Path) -> None:
    folder.mkdir()
    pngs = {size: _png(svg, size, folder / f"{size}.png") for size in {*ICO, *ICNS.values()}}
    (folder / "lossapp.ico").write_bytes(_ico(pngs))
    chunks = b"".join(_chunk(kind, pngs[size]) for kind, size in ICNS.items())
    (folder / "lossapp.icns").write_bytes(_chunk(b"icns", chunks))
    _side_panel(svg).save(str(folder / "setup.bmp"))


def _png(svg: Path, size: int, path: Path) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(svg)).render(painter)
    image.save(str(path))
    return path.read_bytes()


def _side_panel(svg: Path) -> QImage:
    """For the first and last pages of setup.exe."""
    image = QImage(164, 314, QImage.Format.Format_RGB888)
    image.fill(QColor("#E3F1FA"))
    with QPainter(image) as painter:
        QSvgRenderer(str(svg)).render(painter, QRectF(26, 40, 112, 112))
    return image


def _ico(pngs: dict[int, bytes]) -> bytes:
    index, images = struct.pack("<3H", 0, 1, len(ICO)), b""
    for size in ICO:
        side, start = size % 256, 6 + 16 * len(ICO) + len(images)  # a side of 0 means 256
        index += struct.pack("<4B2H2I", side, side, 0, 0, 1, 32, len(pngs[size]), start)
        images += pngs[size]
    return index + images


def _chunk(kind: bytes, content: bytes) -> bytes:
    return kind + struct.pack(">I", 8 + len(content)) + content
