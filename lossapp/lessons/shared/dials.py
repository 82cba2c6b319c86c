"""Choosing losses from the catalogue, and turning their dials."""

import math
from collections.abc import Iterable, Mapping
from typing import Self, TypeVar

from lossapp.compute.dataset import Dataset
from lossapp.compute.losses import CATALOGUE, REGRESSION, Loss, MeanError, RegressionLoss
from lossapp.lesson.controls import Choice, Knob, Slider
from lossapp.lesson.numbers import round_up
from lossapp.lessons.shared.points import PointsState

Dials = Mapping[str, float]  # by the loss's name; a loss that is absent has its default
L = TypeVar("L", bound=Loss)

FITTABLE = [name for name in REGRESSION if name != MeanError.name]
NONE = "none"


def loss_choice(label: str, help: str, first: Iterable[str], among: Iterable[str]) -> Choice:
    """The `first` losses as buttons, and the rest of `among` under "more"."""
    options = {name: "None" if name == NONE else CATALOGUE[name].title for name in first}
    more = {name: CATALOGUE[name].title for name in among if name not in options}
    return Choice(label, help, options, more)


def compared(*names: str) -> list[str]:
    """The losses that these choices stand for, each once."""
    return [name for name in dict.fromkeys(names) if name != NONE]


def typical_error(data: Dataset) -> float:
    """A round error of a size that suits the frame of y: the unit of thresholds."""
    return round_up(data.height / 20)


def dialled(kind: type[L], dials: Dials, unit: float = 1.0) -> L:
    settings = {"delta": unit} if "delta" in kind.__struct_fields__ else {}
    if kind.dial and kind.name in dials:
        settings[kind.dial.field] = dials[kind.name]
    return kind(**settings)


def dial_knobs(losses: Iterable[Loss], dials: Dials, unit: float = 1.0) -> list[Knob]:
    """A slider for each of these losses that has a dial. They edit the field `dials`."""

    def knob(loss: Loss) -> Knob:
        assert loss.dial
        times = unit if loss.dial.in_units_of_y else 1
        span = (loss.dial.low * times, loss.dial.high * times)
        slider = Slider(loss.dial.label, f"{loss.title}: {loss.use}", span)
        value = getattr(loss, loss.dial.field)
        return Knob(
            f"dial-{loss.name}", slider, value, lambda new: {"dials": {**dials, loss.name: new}}
        )

    return [knob(loss) for loss in losses if loss.dial]


def check_dials(dials: Dials) -> None:
    for name, value in dials.items():
        dial = CATALOGUE[name].dial if name in CATALOGUE else None
        if dial is None or not (
            0 < value < math.inf if dial.in_units_of_y else dial.low <= value <= dial.high
        ):
            raise ValueError(f"the loss {name!r} has no setting {value}")


class RegressionState(PointsState, frozen=True, kw_only=True):
    dials: dict[str, float] = {}

    def loss_named(self, name: str) -> RegressionLoss:
        return dialled(REGRESSION[name], self.dials, typical_error(self.data))

    def dial_knobs(self, losses: Iterable[Loss]) -> list[Knob]:
        return dial_knobs(losses, self.dials, typical_error(self.data))

    def adopt(self, data: Dataset) -> Self:
        return super().adopt(data).edited({"dials": {}})

    def check(self) -> None:
        super().check()
        check_dials(self.dials)
