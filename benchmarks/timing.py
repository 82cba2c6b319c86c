"""The stopwatch, the window under test and the matplotlib figure that it is compared with."""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lossapp.lessons import LESSONS
from lossapp.ui.app import App
from lossapp.ui.formula import FormulaView
from lossapp.ui.launch import SWITCH_INTERVAL
from lossapp.ui.window import Window


def application() -> QApplication:
    app = QApplication.instance() or QApplication([])
    assert isinstance(app, QApplication)
    app.setStyle("Fusion")
    return app


def repaint() -> None:
    """One turn of the event loop redraws, and the next paints."""
    QApplication.processEvents()
    QApplication.processEvents()


def median_ms(move: Callable[[int], object], times: int = 24) -> float:
    """From a move to the finished repaint."""
    laps = []
    for lap in range(times):
        start = time.perf_counter()
        move(lap)
        repaint()
        laps.append(time.perf_counter() - start)
    return 1e3 * statistics.median(laps)


@contextmanager
def open_app() -> Iterator[App]:
    qt = application()
    sys.setswitchinterval(SWITCH_INTERVAL)
    with tempfile.TemporaryDirectory() as folder:
        app = App(LESSONS, Path(folder))
        app.window.show()
        QTest.qWaitForWindowExposed(app.window)
        yield app
        app.window.close()
        app.window.deleteLater()
        qt.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def wait_until_drawn(window: Window) -> None:
    """Until no number is pending and every formula is typeset."""
    page = window.page
    repaint()
    while page.jobs.busy or any(
        view.isVisible() and view.drawing is None for view in page.findChildren(FormulaView)
    ):
        time.sleep(0.001)
        repaint()


class Matplotlib:
    """The usual alternative: two panels in a Qt window, whose artists are updated and redrawn."""

    def __init__(self, points: int = 12, scale: float = 1) -> None:
        application()
        from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
        from matplotlib.figure import Figure

        rng = np.random.default_rng()
        self.x = rng.uniform(0, 10, points)
        self.y = self.x + rng.normal(size=points)
        figure = Figure(figsize=(9.5, 4.7), dpi=100 * scale)  # the size of a lesson's plots
        data, cost = figure.subplots(1, 2)
        data.plot(self.x, self.y, "o", markersize=8 if points < 1000 else 2)
        (self.line,) = data.plot([0, 10], [0, 10], linewidth=2)
        slopes = np.linspace(0, 2, 121)
        cost.plot(slopes, [self.cost(slope) for slope in slopes], linewidth=2)
        (self.dot,) = cost.plot([1], [1], "o")
        data.set(xlabel="x", ylabel="y")
        cost.set(xlabel="slope", ylabel="MSE")
        self.canvas = FigureCanvasQTAgg(figure)

    def cost(self, slope: float) -> float:
        return float(np.mean((slope * self.x - self.y) ** 2))

    def redraw_ms(self) -> float:
        def move(lap: int) -> None:
            slope = 0.5 + lap / 20
            self.line.set_ydata([0, 10 * slope])
            self.dot.set_data([slope], [self.cost(slope)])
            self.canvas.draw()

        self.canvas.show()
        QTest.qWaitForWindowExposed(self.canvas)
        result = median_ms(move, 12)
        self.canvas.hide()
        return result
