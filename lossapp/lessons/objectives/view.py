"""Picks the objective to show."""

from lossapp.lesson.screen import Screen
from lossapp.lessons.objectives import company, fence, learning
from lossapp.lessons.objectives.model import Result, State


def draw(state: State, result: Result) -> Screen:
    if result.tasks:
        return learning.draw(state, result.tasks)
    if state.view == "fence":
        return fence.draw(state, result.fence)
    return company.draw(state, result.loss)
