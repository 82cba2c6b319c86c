"""The runs of gradient descent, at the step on show, and the costs that they go down."""

from msgspec import Struct
from msgspec.structs import replace

from lossapp.compute.arrays import Array, Span, Viewport
from lossapp.compute.best import Best
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset
from lossapp.compute.descent import LineRun, Pair, costs_along, descend
from lossapp.compute.endings import Ending, ending
from lossapp.compute.line import Line, without_rounding
from lossapp.compute.losses import MSE, RegressionLoss
from lossapp.compute.scaling import Scaling
from lossapp.framework.jobs import costly
from lossapp.framework.numbers import ceiling
from lossapp.lessons.common.models import fits
from lossapp.lessons.common.models.fits import LANDSCAPES, Landscape
from lossapp.lessons.descent import rates
from lossapp.lessons.descent.state import Entry, State

_descend = costly(descend)
_ending = cached(8)(ending)


class Ground(Struct, frozen=True):
    """One cost, over the weights that descent moves."""

    loss: RegressionLoss
    best: Best[Line] | None
    lowest: Pair | None  # the best line's weights
    viewport: Viewport
    surface: Landscape | None


class Runner(Struct, frozen=True):
    """One run, at the step on show. While it is being computed, it waits at the start."""

    entry: Entry
    run: LineRun | None
    ending: Ending | None
    step: int
    weights: Pair
    line: Line
    cost: float | None
    step_length: float | None
    limit: float | None  # the stability limit, where there is one

    @property
    def diverged(self) -> bool:
        return self.ending == Ending("diverged")


class Trace(Struct, frozen=True):
    """The pinned run, in the weights and the cost that are on show now."""

    path: Array
    costs: Array
    line: Line


class Runs(Struct, frozen=True):
    grounds: list[Ground]
    runners: list[Runner]
    start: Pair
    spans: tuple[Span, Span]
    last: int
    pinned: Trace | None = None

    @property
    def all_settled(self) -> bool:
        return all(each.ending == Ending("settled", at_minimum=True) for each in self.runners)


def race(state: State, entries: list[Entry]) -> Runs:
    scaling = state.scaling
    losses = list(dict.fromkeys(each.loss for each in entries)) or [MSE()]
    bests = {loss: fits.best_line(state.points, loss, "line") for loss in losses}
    lowest = {loss: scaling.weights(best.model) for loss, best in bests.items() if best}
    start = scaling.weights(state.start)
    spans = _spans(state, [start, *lowest.values()])
    runners = [_runner(state, entry, bests[entry.loss]) for entry in entries]
    viewports = [state.viewport(plot_id, spans) for plot_id in LANDSCAPES]
    grounds = [
        Ground(
            loss,
            bests[loss],
            lowest.get(loss),
            seen,
            fits.landscape(state.inputs, loss, *seen, 0.0),
        )
        for loss, seen in zip(losses, viewports, strict=False)
    ]
    last = max((each.run.steps if each.run else state.steps for each in runners), default=0)
    return Runs(grounds, runners, start, spans, last)


def single_run(state: State) -> Runs:
    """The chosen cost's run, and the pinned one to compare it with."""
    entry = state.entry("rate")
    return replace(race(state, [entry]), pinned=_pinned(state, entry.loss))


def _run(state: State, entry: Entry) -> LineRun | None:
    return _descend(state.inputs, entry.loss, state.scaling.weights(state.start), entry.optimiser)


def _runner(state: State, entry: Entry, best: Best[Line] | None) -> Runner:
    run, inputs, loss = _run(state, entry), state.inputs, entry.loss
    has_limit = (
        loss.quadratic
        and not loss.root_of_mean
        and entry.optimiser.method == "plain"
        and not entry.optimiser.decay
    )
    limit = rates.limit_of(inputs) if has_limit else None
    if run is None:
        start = state.scaling.weights(state.start)
        return Runner(entry, None, None, 0, start, state.start, None, None, limit)
    step = min(state.step, run.steps)
    slope, intercept = run.path[step].tolist()
    cost = float(run.costs[step])
    if best and best.cost == 0:  # a perfect fit costs 0, not the square of a rounding error
        cost = loss.cost(without_rounding(slope * inputs.x + intercept, inputs.y), inputs.y)
    return Runner(
        entry,
        run,
        _ending(inputs, run, loss, entry.optimiser, best.cost) if best else None,
        step,
        (slope, intercept),
        state.scaling.line((slope, intercept), state.start.pivot),
        cost,
        run.step_length(step) if step else 0.0,
        limit,
    )


def _pinned(state: State, loss: RegressionLoss) -> Trace | None:
    then = state.as_pinned()
    if then is None:
        return None
    run = _run(then, then.entry("rate"))
    seen = _seen_from(state.inputs, loss, state.scaling, run, then.scaling) if run else None
    if seen is None:
        return None
    path, costs = seen
    now = path[min(state.step, len(path) - 1)]
    return Trace(path, costs, state.scaling.line(now, state.start.pivot))


@costly
def _seen_from(
    inputs: Dataset, loss: RegressionLoss, scaling: Scaling, run: LineRun, its_scaling: Scaling
) -> tuple[Array, Array]:
    path = scaling.converted(run.path, its_scaling)
    return path, costs_along(path, inputs, loss)


def _spans(state: State, spots: list[Pair]) -> tuple[Span, Span]:
    """Equally wide where the units allow: only then do steps cross contours at right angles."""
    home = fits.home_spans(state.points, "line")
    slope, intercept = ((low + high) / 2 for low, high in home)
    half_width, half_height = ((high - low) / 2 for low, high in home)
    centre = state.scaling.weights(Line(slope, intercept, state.start.pivot))
    if state.standardise:
        half_width = half_height = ceiling(1.5 * half_height)
    elif half_height / 4 <= half_width <= half_height:  # widening it more would hide the valley
        half_width = half_height
    # In quarters, so that a small edit leaves the axes still. Off centre, to leave
    # a longer run down the valley from the top left.
    shift = 0 if state.standardise else 1
    centre = (
        (round(4 * centre[0] / half_width) - shift) * half_width / 4,
        (round(4 * centre[1] / half_height) + shift) * half_height / 4,
    )
    farthest = max(
        max(abs(x - centre[0]) / half_width, abs(y - centre[1]) / half_height) for x, y in spots
    )
    zoom = ceiling(max(farthest, 1))
    return (
        (centre[0] - zoom * half_width, centre[0] + zoom * half_width),
        (centre[1] - zoom * half_height, centre[1] + zoom * half_height),
    )
