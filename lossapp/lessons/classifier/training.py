"""Watching gradient descent move one boundary."""

from lossapp.lesson.controls import Playback
from lossapp.lesson.numbers import number
from lossapp.lesson.screen import Row, Screen
from lossapp.lesson.work import CLASS_SIZED
from lossapp.lessons.classifier import pictures
from lossapp.lessons.classifier.model import Training
from lossapp.lessons.classifier.pictures import say
from lossapp.lessons.classifier.progress import progress_plots
from lossapp.lessons.classifier.state import STEPS, State
from lossapp.lessons.shared.boundaries import boundary_marks


def draw(state: State, result: Training) -> Screen:
    data, verdict = state.data, result.verdict
    lines = pictures.best_marks(state, result.optimum)
    if state.step:
        lines += boundary_marks(data, state.boundary.weights, "start", "muted", dash="dotted")
    lines += boundary_marks(data, verdict.weights)
    if len(data) <= CLASS_SIZED:  # a longer run cannot follow the pointer
        role = "muted" if state.step else "ink"
        lines += pictures.handles(data, state.boundary, pictures.to_boundary, role)
    note = pictures.optimum_note(result.optimum)
    if verdict.loss.unfittable:
        note = say("stuck" if state.step else "press_play")
    elif result.on_plateau:
        note = say("plateau", cost=number(verdict.cost))
    return Screen(
        readouts=pictures.verdict_readouts(verdict),
        note=note if result.run else say("training"),
        formulas=[pictures.formula(verdict.loss)],
        figure=Row(
            [
                pictures.classes_plot(data, verdict, lines, rings=True),
                progress_plots(result.run, state.step, len(data), state.loss, result.optimum),
            ],
            [3, 2],
        ),
        knobs=[state.knob("loss")],
        playback=Playback("step", state.step, STEPS),
        more=[
            state.knob("rate"),
            state.knob("confidence", label="Confidence at the start"),
            state.knob("show_best"),
        ],
        sheets=lambda: [pictures.sheet(data, verdict)],
    )
