"""How hard one point can pull."""

from lossapp.framework import View
from lossapp.lessons.outliers import constant, height, leverage
from lossapp.lessons.outliers.state import State

__all__ = ["VIEWS", "State"]

VIEWS = (
    View("height", height.evaluate, height.draw, shows="data"),
    View("leverage", leverage.evaluate, leverage.draw, shows="data"),
    View("constant", constant.evaluate, constant.draw, shows="data"),
)
