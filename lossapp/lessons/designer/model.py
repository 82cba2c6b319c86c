"""The losses that are ticked or typed, and their fits."""

from typing import Annotated, Self

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Span
from lossapp.compute.dataset import Dataset, golden_steps
from lossapp.compute.losses import (
    CATALOGUE,
    CLASSIFICATION,
    DISTRIBUTION,
    REGRESSION,
    ClassificationLoss,
    CrossEntropy,
    RegressionLoss,
)
from lossapp.compute.typed.loss import TypedLoss, mistake_in
from lossapp.compute.typed.parser import LONGEST
from lossapp.lesson.controls import Changes, Slider, TextBox, Ticks
from lossapp.lessons.designer import fitted
from lossapp.lessons.designer.fitted import BestBoundary, Design
from lossapp.lessons.shared.classes import PETS
from lossapp.lessons.shared.dials import (
    FITTABLE,
    NONE,
    RegressionState,
    dialled,
    loss_choice,
    typical_error,
)
from lossapp.lessons.shared.fits import Best
from lossapp.lessons.shared.points import Count, Noise

_X = np.round(0.6 + 9.2 * golden_steps(60, first=0.42), 1)
# Two points are far too high, so that the losses have something to disagree about.
DATA = (
    Dataset.simulate(_X, 1 + 0.6 * _X, seed=3, x_span=(0, 10.5), y_span=(-1, 15))
    .inserted(2, 7.7, 13.0)
    .inserted(6, 9.2, 14.0)
)
MIXED_PETS = PETS.inserted(len(PETS), 34.5, 14.5, 0)  # and one cat stands among the dogs


def _ticks(first: tuple[str, ...], among: list[str]) -> Ticks:
    choice = loss_choice("Losses", "Tick any number of them.", first, among)
    return Ticks(choice.label, choice.help, choice.options, choice.more)


LOSSES = _ticks(("mse", "mae", "huber", "cauchy"), [*REGRESSION])
CLASS_LOSSES = _ticks(("zero-one", "cross-entropy", "hinge"), [*CLASSIFICATION, *DISTRIBUTION])
RIVAL = loss_choice("Compare the fit with", "A second line.", (NONE, "mse", "mae"), FITTABLE)
ENTRY = loss_choice(
    "Loss", "The loss to look up.", ("mse", "mae", "huber", "cross-entropy", "hinge"), CATALOGUE
)
TYPED = TextBox("Your loss, in the error e", "Such as abs(e)**1.5.", LONGEST)


def reaches(state: "State") -> Span:
    unit = typical_error(state.data)
    return min(unit, state.reach), max(15 * unit, state.reach)


class State(RegressionState, frozen=True, kw_only=True):
    view: str = "regression"
    data: Dataset = DATA
    count: Count = 14
    noise: Noise = 0.6
    classes: Dataset = MIXED_PETS
    losses: Annotated[tuple[str, ...], LOSSES] = ("mse", "huber")
    class_losses: Annotated[tuple[str, ...], CLASS_LOSSES] = ("cross-entropy", "hinge")
    reach: Annotated[
        float, Slider("Errors up to", "How far the loss curves are drawn.", reaches, log=True)
    ] = 3.0
    typed: Annotated[str, TYPED] = "abs(e)**1.5"
    last_good: str = "abs(e)**1.5"  # stands in while `typed` has a mistake
    rival: Annotated[str, RIVAL] = "mse"
    entry: Annotated[str, ENTRY] = "huber"

    @property
    def typed_loss(self) -> TypedLoss:
        return TypedLoss(self.last_good if mistake_in(self.typed) else self.typed)

    @property
    def regression_losses(self) -> list[RegressionLoss]:
        """Those of the catalogue that this view shows."""
        names = [self.rival] if self.view == "typed" else self.losses
        return [self.loss_named(name) for name in names if name != NONE]

    def typing(self, text: str) -> Changes:
        return {"typed": text, "last_good": self.typed_loss.text if mistake_in(text) else text}

    def margin_loss(self, name: str) -> ClassificationLoss:
        """With two classes and certain labels, the losses for distributions are cross-entropy."""
        return dialled(CLASSIFICATION.get(name, CrossEntropy), self.dials)

    def adopt(self, data: Dataset) -> Self:
        classes = data if len(data.classes) == 2 else self.classes
        return super().adopt(data).edited({"reach": 3 * typical_error(data), "classes": classes})

    def data_on_show(self) -> dict[str, Dataset]:
        if self.view == "classification":
            return {"classes": self.classes}
        return {} if self.view == "catalogue" else super().data_on_show()

    def check(self) -> None:
        super().check()
        if mistake_in(self.last_good):
            raise ValueError(f"the last good loss cannot be {self.last_good!r:.40}")
        if len(self.classes.classes) != 2:
            raise ValueError("the Designer's boundaries need two classes")
        if not 1e-200 < self.reach < 1e200:
            raise ValueError(f"errors cannot be drawn up to {self.reach}")


class Result(Struct, frozen=True):
    """A fit is absent while it is being computed, and for a loss that nothing is fitted with."""

    lines: dict[RegressionLoss, Best] = {}
    boundaries: dict[ClassificationLoss, BestBoundary] = {}
    design: Design | None = None

    @property
    def line_above_most(self) -> bool:
        design = self.design
        if design is None or not (design.shape.convex and design.aims_at_truth):
            return False
        return design.best.verdict == "ok" and design.share_below >= 0.75


def evaluate(state: State) -> Result:
    if state.view == "classification":
        margin_losses = tuple(map(state.margin_loss, state.class_losses))
        return Result(boundaries=fitted.boundaries(state.classes, margin_losses) or {})
    if state.view == "catalogue":
        return Result()
    lines = fitted.lines(state.points, tuple(state.regression_losses)) or {}
    if state.view == "regression":
        return Result(lines)
    return Result(lines, design=fitted.design(state.points, state.typed_loss))
