"""What a loss is for: it states a goal, and shows the way to it."""

from lossapp.framework import View
from lossapp.lessons.objectives import company, fence, learning
from lossapp.lessons.objectives.state import State

__all__ = ["VIEWS", "State"]

VIEWS = (
    View("company", company.evaluate, company.draw),
    View("fence", fence.evaluate, fence.draw),
    View("learning", learning.evaluate, learning.draw),
)
