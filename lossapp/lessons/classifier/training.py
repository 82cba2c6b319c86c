"""Watching gradient descent move one boundary."""

import numpy as np
from msgspec import Struct

from lossapp.compute.boundary import Boundary, Scores, score_boundary, signed_design
from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import ClassificationLoss
from lossapp.compute.optimise import Optimiser
from lossapp.compute.training import TrainingRun, train
from lossapp.framework.controls import Playback
from lossapp.framework.jobs import CLASS_SIZED, costly
from lossapp.framework.numbers import number
from lossapp.framework.screen import Row, Screen
from lossapp.i18n import _
from lossapp.lessons.classifier import parts
from lossapp.lessons.classifier.parts import say
from lossapp.lessons.classifier.progress import progress_plots
from lossapp.lessons.classifier.state import STEPS, State
from lossapp.lessons.common.models.boundaries import BestWeights, best_boundary
from lossapp.lessons.common.plots.boundaries import boundary_marks


@costly
def _train(
    data: Dataset, loss: ClassificationLoss, start: Boundary, optimiser: Optimiser
) -> TrainingRun:
    return train(data, loss, start.weights, optimiser)


class Result(Struct, frozen=True):
    scores: Scores  # at the step shown; at the start while the run is computed
    best: BestWeights | None
    run: TrainingRun | None
    steepness: float  # the length of the cost's gradient

    @property
    def on_plateau(self) -> bool:
        """Whether the cost is all but flat here, though far above its lowest."""
        if self.scores.loss.convex or self.best is None:
            return False
        return self.steepness < 0.01 and self.scores.cost > self.best.cost + 0.2


def evaluate(state: State) -> Result:
    data, loss = state.data, state.chosen_loss
    best = None if loss.unfittable else best_boundary(data, loss)
    run = _train(data, loss, state.boundary, Optimiser(state.rate, STEPS))
    scores = score_boundary(data, loss, run.weights[state.step] if run else state.boundary.weights)
    gradient = loss.derivative(scores.margins) @ signed_design(data) / len(data)
    return Result(scores, best, run, float(np.linalg.norm(gradient)))


def draw(state: State, result: Result) -> Screen:
    data, scores = state.data, result.scores
    marks = parts.best_marks(state, result.best)
    if state.step:
        marks += boundary_marks(
            data,
            parts.viewport_of(state),
            state.boundary.weights,
            _("start"),
            "muted",
            dash="dotted",
        )
    marks += boundary_marks(data, parts.viewport_of(state), scores.weights)
    if len(data) <= CLASS_SIZED:  # a longer run cannot follow the pointer
        role = "muted" if state.step else "ink"
        marks += parts.handles(state, state.boundary, parts.to_boundary, role)
    note = parts.best_note(result.best, scores.loss)
    if scores.loss.unfittable:
        note = say("stuck" if state.step else "press_play")
    elif result.on_plateau:
        note = say("plateau", cost=number(scores.cost))
    return Screen(
        readouts=parts.score_readouts(scores),
        note=note if result.run else say("training"),
        formulas=[parts.formula(scores.loss)],
        figure=Row(
            [
                parts.classes_plot(state, scores, marks, rings=True),
                progress_plots(result.run, state.step, len(data), state.loss, result.best),
            ],
            [3, 2],
        ),
        knobs=[state.knob("loss")],
        playback=Playback("step", state.step, STEPS),
        more=[
            state.knob("rate"),
            state.knob("confidence", label=_("Confidence at the start")),
            state.knob("show_best"),
        ],
        ghosts=lambda: parts.ghost_of(state.data, scores),
        arithmetic=lambda: [parts.arithmetic_of(data, scores)],
    )
