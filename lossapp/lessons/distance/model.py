"""Three models' predictions for two observations, and how far each is from the truth."""

import math
from typing import Annotated

import numpy as np
from msgspec import Struct

from lossapp.compute.arrays import Array
from lossapp.compute.distances import norm
from lossapp.compute.losses import MAE, MSE, RMSE, MeanError
from lossapp.lesson import state
from lossapp.lesson.controls import Choice, Slider

TRUTH = np.array([2.0, 2.0])
MODELS = ("green", "orange", "purple")
COSTS = (MeanError(), MAE(), MSE(), RMSE())
SPAN = (-0.5, 5.0)

MEASURE = Choice(
    "Measure",
    "How to turn two errors into one number.",
    {"signed": "Signed sum", "l1": "L1, taxicab", "l2": "L2, straight", "lp": "Any p"},
)
POWER = Slider("Power p", "The end of the slider is ∞.", (1, 10), log=True, beyond=(math.inf,))


class State(state.State, frozen=True, kw_only=True):
    measure: Annotated[str, MEASURE] = "signed"
    p: Annotated[float, POWER] = 3.0
    green: tuple[float, float] = (1.0, 1.0)
    orange: tuple[float, float] = (3.0, 1.0)
    purple: tuple[float, float] = (4.0, 2.0)

    @property
    def power(self) -> float | None:
        return {"l1": 1.0, "l2": 2.0, "lp": self.p}.get(self.measure)

    def check(self) -> None:
        super().check()
        if not all(
            SPAN[0] <= each <= SPAN[1] for each in (*self.green, *self.orange, *self.purple)
        ):
            raise ValueError("a model is off the plane")


class Result(Struct, frozen=True):
    predictions: Array  # a row for each model
    distances: Array
    costs: Array  # a row for each model, a column for each of COSTS

    @property
    def cancelled(self) -> list[str]:
        """The models that score 0 although they are wrong."""
        wrong = (self.predictions != TRUTH).any(axis=1)
        return [MODELS[index] for index in np.flatnonzero(wrong & (self.distances == 0))]

    @property
    def purple_ties_green(self) -> bool:
        """At green's distance, yet somewhere else."""
        green, _, purple = self.predictions
        tied = all(each[2] == each[0] for each in (self.distances, self.costs[:, -1]))
        return bool(tied and (green != purple).any())


def evaluate(state: State) -> Result:
    predictions = np.array([getattr(state, model) for model in MODELS])
    errors = predictions - TRUTH
    distances = errors.sum(axis=1) if state.power is None else norm(errors, state.power)
    costs = np.array([[loss.cost(each, TRUTH) for loss in COSTS] for each in predictions])
    # Rounded far below what is shown, so that models that tie on paper tie here.
    return Result(predictions, distances.round(12), costs.round(12))
