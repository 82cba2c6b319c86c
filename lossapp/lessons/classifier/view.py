"""Picks the Classifier's view."""

from lossapp.lesson.screen import Screen
from lossapp.lessons.classifier import by_hand, candidates, softmax, training
from lossapp.lessons.classifier.model import Judged, Ranking, Result, Training
from lossapp.lessons.classifier.state import State


def draw(state: State, result: Result) -> Screen:
    if isinstance(result, Ranking):
        return candidates.draw(state, result)
    if isinstance(result, Judged):
        return by_hand.draw(state, result)
    if isinstance(result, Training):
        return training.draw(state, result)
    return softmax.draw(state, result)
