"""A run with the name, colour and shape that tell it from its rivals in every plot."""

from msgspec import Struct

from lossapp.framework.marks import Dash, Shape
from lossapp.lessons.descent.runs import Runner


class Lane(Struct, frozen=True):
    runner: Runner
    name: str
    role: str = "ink"
    shape: Shape = "circle"
    dash: Dash | None = None
