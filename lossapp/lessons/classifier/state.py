"""The Classifier tab's inputs."""

from typing import Annotated, ClassVar, Self

import numpy as np

from lossapp.compute.arrays import Span
from lossapp.compute.boundary import Boundary, midway
from lossapp.compute.dataset import Dataset
from lossapp.compute.line import Line
from lossapp.compute.losses import CLASSIFICATION, ClassificationLoss, ZeroOne
from lossapp.compute.solvers.inputs import MAX_CLASSES
from lossapp.framework import state as base
from lossapp.framework.controls import Choice, Slider, Switch
from lossapp.framework.numbers import covering
from lossapp.i18n import _
from lossapp.lessons.classifier.exam import EXAM
from lossapp.lessons.classifier.fruit import FRUIT
from lossapp.lessons.classifier.s_curve import first_curve, home_spans
from lossapp.lessons.common.models.boundaries import SUREST
from lossapp.lessons.common.models.fits import pivot_of, pivot_shift
from lossapp.lessons.common.models.losses import NONE
from lossapp.lessons.common.models.pets import PETS

STEPS = 100
LETTERS = "ABC"
FARTHEST = 1e15  # of a position or a confidence: beyond it, a score has no digits left
TITLES = {
    "zero-one": "0–1",
    "cross-entropy": _("Cross-entropy"),
    "hinge": _("Hinge"),
    "brier": _("Squared error"),
}

LOSS = Choice(_("Loss"), _("How one example is scored."), TITLES)
RIVAL = Choice(
    _("Compare with"),
    _("A second cost curve."),
    {NONE: _("None"), ZeroOne.name: TITLES[ZeroOne.name]},
    {name: title for name, title in TITLES.items() if name != ZeroOne.name},
)
CANDIDATE = Choice(_("Boundary"), _("The one to look at."), dict(enumerate(LETTERS)))
CURVE_OVER = Choice(
    _("Curve over"),
    _("What the cost curve varies."),
    {"position": _("Position"), "confidence": _("Confidence")},
)
THRESHOLD = Slider(
    _("Threshold on p"),
    _("Above it, the answer is class 1. It changes the mistakes, but never the cost."),
    (0.05, 0.95),
)


def position_span(state: "State") -> Span:
    return covering((-1.0, 1.0), state.position)


def confidence_span(state: "State") -> Span:
    return min(0.5, state.confidence), max(SUREST, state.confidence)


def slope_span(state: "State") -> Span:
    return covering(home_spans(state.curve_data)[0], state.slope)


def intercept_span(state: "State") -> Span:
    return covering(home_spans(state.curve_data)[1], state.intercept)


class State(base.State, frozen=True, kw_only=True):
    takes_one_feature: ClassVar[bool] = True

    # Reset adopts the data sets from last to first, and each also fills those above it.
    curve_data: Dataset = EXAM
    slope: Annotated[float, Slider(_("Slope θ"), _("How steep the curve is."), slope_span)] = 0.6
    intercept: Annotated[
        float, Slider(_("Intercept b"), _("Slides the curve sideways."), intercept_span)
    ] = -2.0
    threshold: Annotated[float, THRESHOLD] = 0.5
    show_straight: Annotated[
        bool, Switch(_("Straight line"), _("Fit a line to the 0s and 1s by least squares."))
    ] = True
    data: Dataset = PETS
    loss: Annotated[str, LOSS] = "cross-entropy"
    rival: Annotated[str, RIVAL] = NONE
    # The angle and position of each.
    candidates: tuple[tuple[float, float], ...] = ((42.0, -0.47), (42.0, -0.275), (42.0, -0.08))
    candidate: Annotated[int, CANDIDATE] = 0
    angle: Annotated[float, Slider(_("Angle (°)"), _("Turns the boundary."), (-180, 180))] = -10.0
    position: Annotated[float, Slider(_("Position"), _("Shifts the boundary."), position_span)] = (
        0.2
    )
    confidence: Annotated[
        float,
        Slider(
            _("Confidence"), _("How fast the score grows off the boundary."), confidence_span, True
        ),
    ] = 6.0
    curve_over: Annotated[str, CURVE_OVER] = "position"
    show_best: Annotated[bool, Switch(_("Show best fit"), _("Draw the best fit too."))] = False
    rate: Annotated[
        float, Slider(_("Learning rate"), _("The gradient's multiplier."), (0.1, 30), log=True)
    ] = 2.0
    step: int = 0
    softmax_data: Dataset = FRUIT
    softmax_step: int = 0
    softmax_best: Annotated[
        bool, Switch(_("Show best fit"), _("Skip to where training leads."))
    ] = False

    @property
    def boundary(self) -> Boundary:
        return Boundary(self.angle, self.position, self.confidence)

    @property
    def chosen_loss(self) -> ClassificationLoss:
        return CLASSIFICATION[self.loss]()

    @property
    def score_line(self) -> Line:
        return Line(self.slope, self.intercept, pivot_of(self.curve_data))

    def adopt(self, data: Dataset) -> Self:
        """Each view takes as much of the data as it can show."""
        if not data.classes:
            return self
        state = self._with_curve(data.for_one_feature())
        if data.use == "one-feature" or not data.has_y:
            return state.edited({"view": "one-feature"})
        state = state._with_boundary(data.for_two_classes())
        if 2 < len(data.classes) <= MAX_CLASSES:
            return state.edited({"view": "softmax", "softmax_data": data, "softmax_step": 0})
        return state.edited({"view": "candidates"}) if self.view == "softmax" else state

    def after_edit(self, old: Dataset, new: Dataset) -> Self:
        if new is not self.curve_data:
            return self
        return self.edited({"intercept": self.intercept + self.slope * pivot_shift(old, new)})

    def fitted_to(self, field: str) -> tuple[str, ...]:
        return {
            "curve_data": ("slope", "intercept"),
            "data": ("candidates", "angle", "position", "confidence", "step"),
            "softmax_data": ("softmax_step",),
        }[field]

    def _with_curve(self, data: Dataset) -> Self:
        line = first_curve(data)
        return self.edited({"curve_data": data, "slope": line.slope, "intercept": line.intercept})

    def _with_boundary(self, data: Dataset) -> Self:
        angle, middle, gap = midway(data)
        shift = max(gap / 2, 0.05)
        return self.edited(
            {
                "data": data,
                "candidates": tuple((angle, middle + side * shift) for side in (-1, 0, 1)),
                "angle": round(angle),
                "position": round(middle + gap, 2),
                "confidence": 6.0,
                "step": 0,
            }
        )

    def check(self) -> None:
        super().check()
        if not (len(self.data) and 1 <= len(self.data.classes) <= 2):
            raise ValueError(_("a boundary needs points of two classes"))
        if self.curve_data.use != "one-feature" or not 1 <= len(self.curve_data.classes) <= 2:
            raise ValueError(_("an S-curve needs one feature and two classes"))
        if not (len(self.softmax_data) and 3 <= len(self.softmax_data.classes) <= MAX_CLASSES):
            raise ValueError(
                _("softmax needs points of 3 to {max_classes} classes").format(
                    max_classes=MAX_CLASSES
                )
            )
        if not (0 <= self.step <= STEPS and 0 <= self.softmax_step <= STEPS):
            raise ValueError(_("training has steps 0 to {steps}").format(steps=STEPS))
        if len(self.candidates) != len(LETTERS):
            raise ValueError(_("there must be three candidate boundaries"))
        numbers = [self.position, self.confidence, 1 / self.confidence, *np.ravel(self.candidates)]
        if not all(abs(each) <= FARTHEST for each in numbers):
            raise ValueError(_("a boundary is out of reach"))
