"""Picks the view of likelihood."""

from lossapp.lesson.screen import Screen
from lossapp.lessons.likelihood import coin, line, projection
from lossapp.lessons.likelihood.model import Result, State

VIEWS = {"line": line.draw, "coin": coin.draw, "projection": projection.draw}


def draw(state: State, result: Result) -> Screen:
    return VIEWS[state.view](state, result)
