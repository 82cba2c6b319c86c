"""One boundary, beside each example's loss."""

from lossapp.framework.numbers import number
from lossapp.framework.screen import Screen
from lossapp.i18n import _
from lossapp.lessons.classifier.boundaries import Judged, judged, on_sliders
from lossapp.lessons.classifier.by_hand import boundary_note, boundary_screen
from lossapp.lessons.classifier.parts import say
from lossapp.lessons.classifier.state import TITLES, State
from lossapp.lessons.common.plots.margins import each_loss_plot


def evaluate(state: State) -> Judged:
    return judged(state)


def draw(state: State, result: Judged) -> Screen:
    scores, best = result.scores, result.best
    up = _("{name} loss").format(name=TITLES[state.loss])
    note = boundary_note(state, result)
    # That the cost falls for ever is for the cost curve to show.
    if best and best.is_limit and on_sliders(best) != state.boundary:
        note = say("costliest", loss=number(float(scores.losses.max())))
    side = each_loss_plot(state.data, scores, _("Each example's loss"), up)
    return boundary_screen(state, result, [side], note, more=["angle", "show_best"])
