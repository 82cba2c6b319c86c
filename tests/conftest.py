import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"

import pytest


@pytest.fixture(autouse=True)
def private_folder(tmp_path, monkeypatch):
    """No test, nor any process that it starts, touches the real settings."""
    monkeypatch.setenv("LOSSAPP_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def open_window(qtbot, qapp, private_folder):
    """Opens real windows, and closes them inside the event loop afterwards."""
    from PySide6.QtCore import QEvent

    from lossapp.lessons import LESSONS
    from lossapp.ui.window import Window

    qapp.setStyle("Fusion")
    opened = []

    def open_one():
        window = Window(LESSONS, private_folder)
        opened.append(window)
        window.show()
        qtbot.waitExposed(window)
        return window

    yield open_one
    for window in opened:
        window.hide()
        window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def window(open_window):
    return open_window()
