"""A line, its errors and its cost curve."""

from lossapp.framework import View
from lossapp.lessons.fitting import intercept, one_example, slope
from lossapp.lessons.fitting.state import State

__all__ = ["VIEWS", "State"]

VIEWS = (
    View("slope", slope.evaluate, slope.draw, shows="data"),
    View("example", one_example.evaluate, one_example.draw, shows="data"),
    View("intercept", intercept.evaluate, intercept.draw, shows="data"),
)
