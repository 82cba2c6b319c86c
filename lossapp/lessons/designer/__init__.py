"""Losses of the catalogue side by side, and one that the user types."""

from lossapp.framework import View
from lossapp.lessons.designer import catalogue, classification, regression, typed
from lossapp.lessons.designer.state import State

__all__ = ["VIEWS", "State"]

VIEWS = (
    View("regression", regression.evaluate, regression.draw, shows="data"),
    View("classification", classification.evaluate, classification.draw, shows="classes"),
    View("typed", typed.evaluate, typed.draw, shows="data"),
    View("catalogue", catalogue.evaluate, catalogue.draw),
)
