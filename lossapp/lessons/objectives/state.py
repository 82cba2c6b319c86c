"""The Objectives tab's inputs."""

from typing import Annotated

from lossapp.compute.arrays import Span
from lossapp.framework import state as base
from lossapp.framework.controls import Slider
from lossapp.i18n import _

MONEY = (0, 100)
LONGEST_SIDE = 8.0


def side_span(state: "State") -> Span:
    """Neither side may outgrow the picture."""
    return state.area / LONGEST_SIDE, LONGEST_SIDE


class State(base.State, frozen=True, kw_only=True):
    costs: Annotated[int, Slider(_("Costs"), _("What the company spends."), MONEY, whole=True)] = 70
    income: Annotated[int, Slider(_("Income"), _("What the company earns."), MONEY, whole=True)] = (
        40
    )
    side: Annotated[
        float, Slider(_("Side b (m)"), _("Side a follows from the area."), side_span)
    ] = 5.0
    area: Annotated[float, Slider(_("Area P (m²)"), _("The area to enclose."), (1, 16))] = 4.0
    progress: Annotated[
        int,
        Slider(_("Progress (%)"), _("From a poor guess to the best answer."), (0, 100), whole=True),
    ] = 0
