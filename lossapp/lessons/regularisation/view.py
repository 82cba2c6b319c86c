"""Picks the view of regularisation."""

from lossapp.lesson.screen import Screen
from lossapp.lessons.regularisation import polynomial, svm
from lossapp.lessons.regularisation.model import Overfitting, Svm
from lossapp.lessons.regularisation.state import State


def draw(state: State, result: Overfitting | Svm) -> Screen:
    if isinstance(result, Svm):
        return svm.draw(state, result)
    if state.view == "degree":
        return polynomial.draw_degree(state, result)
    return polynomial.draw_penalty(state, result)
