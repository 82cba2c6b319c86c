"""A fitted polynomial, and the sweep that it is one of."""

from lossapp.compute.arrays import Array
from lossapp.compute.overfitting import Kind, Split, Sweep, penalty_terms
from lossapp.lessons.regularisation.tuning import MOST_PARTS, Fitted, Objective, Tuning


class FittedPolynomial(Fitted, frozen=True):
    coefficients: Array  # of 1, u, u², …


class Overfitting(Tuning[FittedPolynomial], frozen=True):
    parts: Split
    strength: float = 0.0

    @property
    def near_best(self) -> bool:
        return self.is_within(0.1)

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
    return FittedPolynomial(weights, penalties, objective, held_out, coefficients)
