"""Picks the Designer's view."""

from lossapp.lesson.screen import Screen
from lossapp.lessons.designer import catalogue, classification, regression, typed
from lossapp.lessons.designer.model import Result, State

VIEWS = {
    "regression": regression.draw,
    "classification": classification.draw,
    "typed": typed.draw,
    "catalogue": catalogue.draw,
}


def draw(state: State, result: Result) -> Screen:
    return VIEWS[state.view](state, result)
