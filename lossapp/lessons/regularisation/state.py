"""The Regularisation tab's inputs, and slider ranges that suit the data's units."""

import math
from typing import Annotated, Self

import numpy as np

from lossapp.compute.arrays import Span
from lossapp.compute.boundary import Frame
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset
from lossapp.compute.overfitting import Kind
from lossapp.compute.scaling import Scaling
from lossapp.framework.controls import Choice, Slider, Switch
from lossapp.framework.numbers import round_up
from lossapp.i18n import _
from lossapp.lessons.common.models.points import Count, Noise, PointsState
from lossapp.lessons.regularisation.samples import CLOSE_PETS, COUNT, FLATS, WAVE

HIGHEST = 12
POWERS = 295  # sliders stay within 10^±this

DEGREE = Slider(_("Degree"), _("The polynomial's highest power."), (0, HIGHEST), whole=True)
PENALTY = Choice(
    _("Penalty"), _("Ridge adds λ·Σw², lasso λ·Σ|w|."), {"ridge": _("Ridge"), "lasso": _("Lasso")}
)
STRENGTH = _("Strength λ"), _("The price of large weights.")


def power_of_ten(power: float) -> float:
    return float(f"1e{min(max(round(power), -POWERS), POWERS)}")


def _decades(low: float, high: float, value: float) -> Span:
    """Between these powers of ten, or further if the value needs it."""
    low = min(low, POWERS - 4)
    high = max(high, low + 4, 4 - POWERS)
    if value:
        low, high = min(low, math.floor(math.log10(value))), max(high, math.ceil(math.log10(value)))
    return power_of_ten(low), power_of_ten(high)


def strength_span(state: "State") -> Span:
    """From hardly any effect to a flat line. A lasso's λ has y's units, and a line's has x's."""
    across, up = np.log10(Frame.of(state.data).half)
    if state.penalised_degree != 1:
        across = 0
    unit = 2 * across if state.penalty == "ridge" else across + up - 1
    return _decades(unit - 7, unit + 1, state.strength)


def c_span(state: "State") -> Span:
    """From a margin that holds every point to the narrowest one. C has the units of ‖w‖²."""
    sizes = -2 * np.log10(Frame.of(state.svm_data).half)
    return _decades(sizes.min() - math.log10(len(state.svm_data)), sizes.max() + 3, state.svm_c)


@cached(1)
def _deviation(data: Dataset) -> float:
    return max(Scaling.standardising(data.y).unit, 10.0 ** (4 - POWERS))


def ridge_span(state: "State") -> Span:
    """On standardised columns, a ridge's λ has no units."""
    return _decades(-3, 3, state.ridge_strength)


def lasso_span(state: "State") -> Span:
    """No weight survives a λ of twice y's standard deviation."""
    top = 2 * _deviation(state.many_data)
    strength = state.lasso_strength or top
    low = min(round(math.log10(top)) - 3, math.floor(math.log10(strength)))
    return power_of_ten(low), round_up(max(top, strength))


class State(PointsState, frozen=True, kw_only=True):
    data: Dataset = WAVE
    count: Count = COUNT
    noise: Noise = 1.0
    degree: Annotated[int, DEGREE] = 1
    penalised_degree: Annotated[int, DEGREE] = HIGHEST
    penalty: Annotated[Kind, PENALTY] = "ridge"
    strength: Annotated[float, Slider(*STRENGTH, strength_span, log=True, beyond=(0,))] = 1e-6
    show_curves: Annotated[bool, Switch(_("Cost curves"), _("Hide them to guess first."))] = True
    svm_data: Dataset = CLOSE_PETS
    svm_c: Annotated[float, Slider(_("Price of slack C"), _("What ξ costs."), c_span, log=True)] = (
        0.02
    )
    many_data: Dataset = FLATS
    many_penalty: Annotated[Kind, PENALTY] = "lasso"
    # The two penalties' λ differ in their units, so each keeps its own.
    ridge_strength: Annotated[float, Slider(*STRENGTH, ridge_span, log=True, beyond=(0,))] = 1.0
    lasso_strength: Annotated[
        float | None, Slider(*STRENGTH, lasso_span, log=True, beyond=(0,), automatic=True)
    ] = None

    @property
    def many_strength(self) -> float:
        """The λ of the view of many features. At first a lasso keeps a few columns."""
        if self.many_penalty == "ridge":
            return self.ridge_strength
        if self.lasso_strength is None:
            return round_up(_deviation(self.many_data) / 4)
        return self.lasso_strength

    @property
    def many_span(self) -> Span:
        return ridge_span(self) if self.many_penalty == "ridge" else lasso_span(self)

    def adopt(self, data: Dataset) -> Self:
        state = self._with_many_features(data)
        if data.use == "many-features":  # that view's own choice of columns
            return state
        state = PointsState.adopt(state, data).edited({"strength": 0.0})
        # A decade into the slider, as on the sample: weak, yet with a penalty to see.
        weak = power_of_ten(math.log10(strength_span(state)[0]) + 1)
        state = state.edited({"strength": weak})
        if len(data.every_class) >= 2 and data.has_y:
            two = data.for_two_classes()
            c = power_of_ten(-2 * math.log10(Frame.of(two).half.min()))
            return state.edited({"svm_data": two, "svm_c": c})
        return state.edited({"view": "degree"}) if self.view == "svm" else state

    def fitted_to(self, field: str) -> tuple[str, ...]:
        return {
            "data": ("count", "strength"),
            "svm_data": ("svm_c",),
            "many_data": ("lasso_strength",),
        }[field]

    def _with_many_features(self, data: Dataset) -> Self:
        """Another x from the same table changes neither the chosen columns nor λ."""
        old = self.many_data
        same_task = old.table is data.table and old.y_column == data.y_column
        if same_task and old.edits is data.edits:
            return self
        many = data.for_many_features(old.predictors if same_task else None)
        return self.edited({"many_data": many, "lasso_strength": None})

    def check(self) -> None:
        super().check()
        if not (len(self.data) and len(self.svm_data) and len(self.svm_data.classes) == 2):
            raise ValueError(_("the polynomial needs points, and the SVM points of two classes"))
        if self.many_data.use != "many-features":
            raise ValueError(_("the view of many features needs a choice of columns"))
        strengths = self.strength, self.ridge_strength, self.lasso_strength
        if not all(1e-300 <= (each or 1) <= 1e300 for each in (*strengths, self.svm_c)):
            raise ValueError(_("λ or C is out of range"))
