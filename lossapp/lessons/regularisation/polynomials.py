"""A fitted polynomial, the two parts of its objective, and the sweep that it is one of."""

from msgspec import Struct

from lossapp.compute.arrays import Array
from lossapp.compute.overfitting import Kind, Split, Sweep, penalty_terms

MOST_PARTS = 60  # more slices than this cannot be told apart in a bar


class Objective(Struct, frozen=True):
    """What a fit minimises."""

    parts: Array | None  # what each example adds to the data term, if there are few
    data_term: float
    penalty: float

    @property
    def total(self) -> float:
        return self.data_term + self.penalty


class FittedPolynomial(Struct, frozen=True):
    coefficients: Array  # of 1, u, u², …
    weights: Array  # what a penalty acts on
    penalties: Array  # one for each weight
    objective: Objective
    held_out: float | None

    @property
    def training(self) -> float:
        return self.objective.data_term


class Overfitting(Struct, frozen=True):
    parts: Split
    chosen: FittedPolynomial | None  # this and `sweep` are None while they are computed
    sweep: Sweep | None
    settings: Array  # the degree, or the λ, of each fit in the sweep
    strength: float = 0.0

    @property
    def best(self) -> int | None:
        """Which of the sweep predicts the held-out points best."""
        if self.sweep is None or self.sweep.held_out is None:
            return None
        return int(self.sweep.held_out.argmin())

    @property
    def near_best(self) -> bool:
        if not (self.chosen and self.sweep) or self.sweep.held_out is None:
            return False
        return bool((self.chosen.held_out or 0) <= 1.1 * self.sweep.held_out.min())

    @property
    def undetermined(self) -> bool:
        """Whether there are more coefficients than training points at different x."""
        needed = len(self.chosen.coefficients) if self.chosen else 0
        return not self.strength and self.parts.distinct < needed


def polynomial_of(
    parts: Split, sweep: Sweep, row: int, degree: int, kind: Kind = "ridge", strength: float = 0.0
) -> FittedPolynomial:
    coefficients = sweep.coefficients[row, : degree + 1]
    weights = parts.penalised(coefficients)
    penalties = penalty_terms(weights, kind, strength)
    training = float(sweep.training[row])
    few = len(parts.training) <= MOST_PARTS
    each = parts.errors(coefficients, parts.training) ** 2 / len(parts.training) if few else None
    objective = Objective(each, training, float(penalties.sum()))
    held_out = None if sweep.held_out is None else float(sweep.held_out[row])
    return FittedPolynomial(coefficients, weights, penalties, objective, held_out)
