"""Choosing losses from the catalogue, and setting their hyperparameters."""

import math
from collections.abc import Iterable, Mapping
from typing import Self, TypeVar

from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import CATALOGUE, REGRESSION, Loss, RegressionLoss
from lossapp.framework.controls import Choice, Knob, Slider
from lossapp.framework.loss_text import about, named_use, title
from lossapp.framework.numbers import round_up
from lossapp.i18n import _
from lossapp.lessons.common.models.points import PointsState

Hyperparameters = Mapping[str, float]  # by the loss's name; a loss that is absent has its default
L = TypeVar("L", bound=Loss)

FITTABLE = [name for name in REGRESSION if not REGRESSION[name].unfittable]
NONE = "none"


def loss_choice(label: str, help: str, first: Iterable[str], among: Iterable[str]) -> Choice:
    """The `first` losses as buttons, and the rest of `among` under "more"."""
    options = {name: _("None") if name == NONE else title(CATALOGUE[name]) for name in first}
    more = {name: title(CATALOGUE[name]) for name in among if name not in options}
    return Choice(label, help, options, more)


def compared(*names: str) -> list[str]:
    """The losses that these choices stand for, each once."""
    return [name for name in dict.fromkeys(names) if name != NONE]


def typical_error(data: Dataset) -> float:
    """A round error of a size that suits the frame of y: the unit of thresholds."""
    return round_up(data.height / 20)


def configured(kind: type[L], hyperparameters: Hyperparameters, unit: float = 1.0) -> L:
    settings = {"delta": unit} if "delta" in kind.__struct_fields__ else {}
    if kind.hyperparameter and kind.name in hyperparameters:
        settings[kind.hyperparameter.field] = hyperparameters[kind.name]
    return kind(**settings)


def hyperparameter_knobs(
    losses: Iterable[Loss], hyperparameters: Hyperparameters, unit: float = 1.0
) -> list[Knob]:
    """A slider for each of these losses that has one. They edit the field of this name."""

    def knob(loss: Loss) -> Knob:
        assert loss.hyperparameter
        times = unit if loss.hyperparameter.in_units_of_y else 1
        span = (loss.hyperparameter.low * times, loss.hyperparameter.high * times)
        slider = Slider(about(loss).hyperparameter, named_use(loss), span)
        value = getattr(loss, loss.hyperparameter.field)
        return Knob(
            f"{loss.name}-setting",
            slider,
            value,
            lambda new: {"hyperparameters": {**hyperparameters, loss.name: new}},
        )

    return [knob(loss) for loss in losses if loss.hyperparameter]


def check_hyperparameters(hyperparameters: Hyperparameters) -> None:
    for name, value in hyperparameters.items():
        limits = CATALOGUE[name].hyperparameter if name in CATALOGUE else None
        if limits is None or not (
            0 < value < math.inf if limits.in_units_of_y else limits.low <= value <= limits.high
        ):
            raise ValueError(
                _("the loss {name!r} has no setting {value}").format(name=name, value=value)
            )


class RegressionState(PointsState, frozen=True, kw_only=True):
    hyperparameters: dict[str, float] = {}

    def loss_named(self, name: str) -> RegressionLoss:
        return configured(REGRESSION[name], self.hyperparameters, typical_error(self.data))

    def hyperparameter_knobs(self, losses: Iterable[Loss]) -> list[Knob]:
        return hyperparameter_knobs(losses, self.hyperparameters, typical_error(self.data))

    def adopt(self, data: Dataset) -> Self:
        return super().adopt(data).edited({"hyperparameters": {}})

    def check(self) -> None:
        super().check()
        check_hyperparameters(self.hyperparameters)
