"""The cost at each step of descent."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import replace

from lossapp.compute.arrays import Array
from lossapp.lesson.marks import Curve, Label, Mark, Points
from lossapp.lesson.numbers import ceiling, number, plain
from lossapp.lesson.screen import Axis, Plot
from lossapp.lessons.descent.looks import look
from lossapp.lessons.descent.model import Ground, Result, Runner
from lossapp.lessons.descent.state import Pin, State
from lossapp.lessons.descent.strokes import strokes, trail
from lossapp.lessons.shared import costs

DECADES = 7  # at most, on a log axis


def cost_plot(state: State, result: Result, ground: Ground, runners: Sequence[Runner]) -> Plot:
    """A race is decided close to the minimum, so it shows what is left above that, magnified."""
    title, best = ground.loss.title, ground.best
    runs = [(each, each.run) for each in runners if each.run]
    first = max((float(run.costs[0]) for _, run in runs), default=1.0)
    if any(each.diverged for each in runners) and not state.racing:
        first *= 100  # room to see it climb
    floor = best.cost if best and state.racing else 0.0
    steps = max(state.steps, len(result.pinned.costs) - 1 if result.pinned else 0)
    across = Axis("step", (0, steps), whole=True)
    up = _cost_axis(state, ground, first)
    frame = across.span, (math.log10(up.span[0]), math.log10(up.span[1]))

    def heights(values: Array) -> Array:
        return np.clip(values - floor, up.span[0] / 10, 1e307)

    marks: list[Mark] = []
    if best and not state.racing and best.cost > up.span[0]:
        marks.append(Curve(across.span, (best.cost,) * 2, ground.loss.name, 1.5, "dashed"))
        marks.append(Label(0, best.cost, "minimum", ground.loss.name, "below-right", 14, False))
    if result.pinned and state.pinned:
        y = heights(result.pinned.costs)
        marks.append(strokes(np.arange(len(y), dtype=float), y, frame, "orange", log=True))
        name = _pin_name(state, state.pinned)
        marks.append(Label(len(y) // 2, y[len(y) // 2], name, "orange", "above-right"))
    moving: list[Mark] = []
    said = []
    measurable = best or not state.racing  # a race is measured from the minimum
    for runner, run in runs if measurable else ():
        its, y = look(state, runner), heights(run.costs)
        whole, so_far = trail(
            np.arange(len(y), dtype=float), y, runner.step, frame, its.role, log=True
        )
        marks += whole
        moving.append(so_far)
        moving.append(Points((runner.step,), (y[runner.step],), its.role, its.shape))
        if state.view == "methods":
            at = int(np.flatnonzero(y > up.span[0]).max(initial=0))  # where it is last seen
            marks.append(Label(at, y[at], its.name, its.role, "above-right"))
        said.append(
            f"{its.name} goes from {number(run.costs[0])} to {number(run.costs[-1])}"
            f" in {run.steps} steps."
        )
    if len(said) < len(runners):
        marks.append(replace(costs.computing(across.span, up.span), y=up.span[1] / 10))
    return Plot(
        f"{title} at each step",
        " ".join(said) or "There is no run to show.",
        across,
        up,
        [*marks, *moving],
        title=f"{title} above its minimum" if state.racing else "",
    )


def _pin_name(state: State, pin: Pin) -> str:
    """Its rate, and what else sets it apart from the run on show."""
    parts = [f"η = {plain(pin.rate, 3)}"]
    if pin.loss != state.loss:
        parts.append(f"on {state.loss_named(pin.loss).title}")
    if pin.decay != state.decay:
        parts.append("decaying" if pin.decay else "fixed")
    if pin.standardise != state.standardise:
        parts.append("standardised" if pin.standardise else "raw x")
    return f"pinned: {', '.join(parts)}"


def _cost_axis(state: State, ground: Ground, first: float) -> Axis:
    least = ground.best.cost if ground.best else 0.0
    top = _decade(ceiling(2 * first), math.ceil)
    if state.racing:
        decades = 4 if ground.loss.kinks else 5  # jitter at a kink stays high up
        return Axis("log scale", (max(top / 10**decades, 1e-307), top), log=True)
    bottom = _decade(max(least / 3, top / 10**DECADES, 1e-307), math.floor)
    return Axis(f"{ground.loss.title} (log scale)", (min(bottom, top / 10), top), log=True)


def _decade(value: float, rounded: Callable[[float], int]) -> float:
    return float(10.0 ** rounded(math.log10(value)))
