"""A penalised fit, the two parts of its objective, and the sweep of a setting that it is one of."""

from typing import Generic, TypeVar

from msgspec import Struct

from lossapp.compute.arrays import Array
from lossapp.compute.overfitting import Sweep

MOST_PARTS = 60  # more slices than this cannot be told apart in a bar


class Objective(Struct, frozen=True):
    """What a fit minimises."""

    parts: Array | None  # what each example adds to the data term, if there are few
    data_term: float
    penalty: float

    @property
    def total(self) -> float:
        return self.data_term + self.penalty


class Fitted(Struct, frozen=True):
    weights: Array  # what a penalty acts on
    penalties: Array  # one for each weight
    objective: Objective
    held_out: float | None

    @property
    def training(self) -> float:
        return self.objective.data_term


Model = TypeVar("Model", bound=Fitted)


class Tuning(Struct, Generic[Model], frozen=True):
    chosen: Model | None  # this and `sweep` are None while they are computed
    sweep: Sweep | None
    settings: Array  # the degree, or the λ, of each fit in the sweep

    @property
    def best(self) -> int | None:
        """Which of the sweep predicts the held-out points best."""
        if self.sweep is None or self.sweep.held_out is None:
            return None
        return int(self.sweep.held_out.argmin())

    def is_within(self, share: float) -> bool:
        """Whether the chosen fit's held-out cost is at most this share above the lowest."""
        if not (self.chosen and self.sweep) or self.sweep.held_out is None:
            return False
        return bool((self.chosen.held_out or 0) <= (1 + share) * self.sweep.held_out.min())
