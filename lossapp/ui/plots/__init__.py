"""Plots on screen. The only importer of pyqtgraph."""

# pyqtgraph binds to the first Qt that it finds loaded, and would otherwise prefer PyQt6.
import PySide6.QtWidgets  # noqa: F401
