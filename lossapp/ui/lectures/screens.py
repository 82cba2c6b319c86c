"""Which screen is the class's, and which the lecturer's."""

import re

from PySide6.QtCore import QSettings
from PySide6.QtGui import QGuiApplication, QScreen

BUILT_IN = re.compile(r"eDP|LVDS|DSI|Built-in|Color LCD", re.IGNORECASE)


def assign(current: QScreen, settings: QSettings) -> tuple[QScreen, QScreen | None]:
    """The class's screen, and the lecturer's unless there is only one or they are mirrored."""
    screens = QGuiApplication.screens()
    primary = QGuiApplication.primaryScreen()
    laptop = min(screens, key=lambda each: (not BUILT_IN.match(each.name()), each is not primary))
    remembered = [each for each in screens if each.name() == settings.value(_room())]
    external = [each for each in (current, *screens) if _apart(each, laptop)]
    audience = (remembered or external or [current])[0]
    return audience, next((each for each in (laptop, *screens) if _apart(each, audience)), None)


def remember(audience: QScreen, settings: QSettings) -> None:
    settings.setValue(_room(), audience.name())


def _apart(one: QScreen, other: QScreen) -> bool:
    return not one.geometry().intersects(other.geometry())


def _room() -> str:
    """A swap holds for this set of screens alone: in another room it could be the wrong way."""
    names = sorted(f"{each.name()} {each.model()}" for each in QGuiApplication.screens())
    return "class-screen/" + re.sub(r"\W+", "-", " ".join(names))
