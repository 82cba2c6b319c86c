"""The Distance tab's inputs."""

import math
from typing import Annotated

from lossapp.framework import state as base
from lossapp.framework.controls import Choice, Slider
from lossapp.i18n import _

SPAN = (-0.5, 5.0)
MEASURE = Choice(
    _("Measure"),
    _("How to turn two errors into one number."),
    {"signed": _("Signed sum"), "l1": _("L1, taxicab"), "l2": _("L2, straight"), "lp": _("Any p")},
)
POWER = Slider(
    _("Power p"), _("The end of the slider is ∞."), (1, 10), log=True, beyond=(math.inf,)
)


class State(base.State, frozen=True, kw_only=True):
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
            raise ValueError(_("a model is off the plane"))
