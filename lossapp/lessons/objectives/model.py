"""A company's loss, a fence's length, and four kinds of learning."""

from typing import Annotated

from msgspec import Struct

from lossapp.compute.arrays import Span
from lossapp.compute.fence import best_side, perimeter, perimeter_slope
from lossapp.lesson import state as base
from lossapp.lesson.controls import Slider
from lossapp.lessons.objectives.tasks import Tasks, tasks_at

MONEY = (0, 100)
LONGEST_SIDE = 8.0


def side_span(state: "State") -> Span:
    """Neither side may outgrow the picture."""
    return state.area / LONGEST_SIDE, LONGEST_SIDE


class State(base.State, frozen=True, kw_only=True):
    view: str = "company"
    costs: Annotated[int, Slider("Costs", "What the company spends.", MONEY, whole=True)] = 70
    income: Annotated[int, Slider("Income", "What the company earns.", MONEY, whole=True)] = 40
    side: Annotated[float, Slider("Side b (m)", "Side a follows from the area.", side_span)] = 5.0
    area: Annotated[float, Slider("Area P (m²)", "The area to enclose.", (1, 16))] = 4.0
    progress: Annotated[
        int, Slider("Progress (%)", "From a poor guess to the best answer.", (0, 100), whole=True)
    ] = 0


class Fence(Struct, frozen=True):
    a: float
    b: float
    length: float
    slope: float
    best_side: float
    shortest: float


class Result(Struct, frozen=True):
    loss: int
    fence: Fence
    tasks: Tasks | None  # only in their own view

    @property
    def near_shortest(self) -> bool:
        return self.fence.length <= 1.001 * self.fence.shortest


def evaluate(state: State) -> Result:
    tasks = tasks_at(state.progress / 100) if state.view == "learning" else None
    return Result(state.costs - state.income, _fence(state), tasks)


def _fence(state: State) -> Fence:
    low, high = side_span(state)
    area, b, best = state.area, min(max(state.side, low), high), best_side(state.area)
    slope = 0.0 if b == best else perimeter_slope(b, area)  # √P squared may miss P by rounding
    return Fence(area / b, b, perimeter(b, area), slope, best, perimeter(best, area))
