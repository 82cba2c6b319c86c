"""The cost at each step of descent."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import replace

from lossapp.compute.arrays import Array
from lossapp.framework.loss_text import title
from lossapp.framework.marks import Curve, Label, Mark, Points
from lossapp.framework.numbers import ceiling, number, plain
from lossapp.framework.screen import Axis, Plot
from lossapp.i18n import _
from lossapp.lessons.common.plots import costs
from lossapp.lessons.descent.lanes import Lane
from lossapp.lessons.descent.paths import path_mark, trail
from lossapp.lessons.descent.runs import Ground, Runs
from lossapp.lessons.descent.state import Pin, State

DECADES = 7  # at most, on a log axis


def progress_plot(
    plot_id: str, state: State, result: Runs, ground: Ground, lanes: Sequence[Lane], *, racing: bool
) -> Plot:
    """A race is decided close to the minimum, so it shows what is left above that, magnified."""
    cost, best = title(ground.loss), ground.best
    runs = [(lane, lane.runner.run) for lane in lanes if lane.runner.run]
    first = max((float(run.costs[0]) for __, run in runs), default=1.0)
    if any(lane.runner.diverged for lane in lanes) and not racing:
        first *= 100  # room to see it climb
    floor = best.cost if best and racing else 0.0
    steps = max(state.steps, len(result.pinned.costs) - 1 if result.pinned else 0)
    across = Axis(_("step"), (0, steps), whole=True)
    up = _cost_axis(ground, first, racing)
    frame = across.span, (math.log10(up.span[0]), math.log10(up.span[1]))

    def heights(values: Array) -> Array:
        return np.clip(values - floor, up.span[0] / 10, 1e307)

    marks: list[Mark] = []
    if best and not racing and best.cost > up.span[0]:
        marks.append(
            Curve(across.span, (best.cost,) * 2, ground.loss.name, 1.5, "dashed", optimum=True)
        )
        marks.append(
            Label(
                0, best.cost, _("minimum"), ground.loss.name, "below-right", 14, False, optimum=True
            )
        )
    if result.pinned and state.pinned:
        y = heights(result.pinned.costs)
        marks.append(path_mark(np.arange(len(y), dtype=float), y, frame, "orange", log=True))
        name = _pin_name(state, state.pinned)
        marks.append(Label(len(y) // 2, y[len(y) // 2], name, "orange", "above-right"))
    moving: list[Mark] = []
    said = []
    measurable = best or not racing  # a race is measured from the minimum
    for lane, run in runs if measurable else ():
        runner, y = lane.runner, heights(run.costs)
        whole, so_far = trail(
            np.arange(len(y), dtype=float), y, runner.step, frame, lane.role, log=True
        )
        marks += whole
        moving.append(so_far)
        moving.append(Points((runner.step,), (y[runner.step],), lane.role, lane.shape))
        if lane.dash:  # a method, which no title names
            at = int(np.flatnonzero(y > up.span[0]).max(initial=0))  # where it is last seen
            marks.append(Label(at, y[at], lane.name, lane.role, "above-right"))
        said.append(
            _("{run} goes from {first} to {last} in {steps} steps.").format(
                run=lane.name,
                first=number(run.costs[0]),
                last=number(run.costs[-1]),
                steps=run.steps,
            )
        )
    if len(said) < len(lanes):
        marks.append(replace(costs.computing(across.span, up.span), y=up.span[1] / 10))
    return Plot(
        plot_id,
        _("{cost} at each step").format(cost=cost),
        " ".join(said) or _("There is no run to show."),
        across,
        up,
        [*marks, *moving],
        title=_("{cost} above its minimum").format(cost=cost) if racing else "",
    )


def _pin_name(state: State, pin: Pin) -> str:
    """Its rate, and what else sets it apart from the run on show."""
    parts = [f"η = {plain(pin.rate, 3)}"]
    if pin.loss != state.loss:
        parts.append(_("on {loss}").format(loss=title(state.loss_named(pin.loss))))
    if pin.decay != state.decay:
        parts.append(_("decaying") if pin.decay else _("fixed"))
    if pin.standardise != state.standardise:
        parts.append(_("standardised") if pin.standardise else _("raw x"))
    return _("pinned: {items}").format(items=", ".join(parts))


def _cost_axis(ground: Ground, first: float, racing: bool) -> Axis:
    least = ground.best.cost if ground.best else 0.0
    top = _decade(ceiling(2 * first), math.ceil)
    if racing:
        decades = 4 if not ground.loss.smooth else 5  # jitter at a kink stays high up
        return Axis(_("log scale"), (max(top / 10**decades, 1e-307), top), log=True)
    bottom = _decade(max(least / 3, top / 10**DECADES, 1e-307), math.floor)
    return Axis(
        _("{loss} (log scale)").format(loss=title(ground.loss)),
        (min(bottom, top / 10), top),
        log=True,
    )


def _decade(value: float, rounded: Callable[[float], int]) -> float:
    return float(10.0 ** rounded(math.log10(value)))
