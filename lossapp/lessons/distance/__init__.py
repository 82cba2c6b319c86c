"""A loss is a distance between prediction and truth."""

from lossapp.framework import View
from lossapp.lessons.distance import plane
from lossapp.lessons.distance.state import State

__all__ = ["VIEWS", "State"]

VIEWS = (View("main", plane.evaluate, plane.draw),)
