from lossapp.lesson.screen import Screen
from lossapp.lessons.classifier import by_hand, candidates, training
from lossapp.lessons.classifier.model import Judged, Ranking, Result, State, Training


def draw(state: State, result: Result) -> Screen:
    if isinstance(result, Ranking):
        return candidates.draw(state, result)
    if isinstance(result, Judged):
        return by_hand.draw(state, result)
    if isinstance(result, Training):
        return training.draw_boundary(state, result)
    return training.draw_softmax(state, result)
