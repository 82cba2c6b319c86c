"""The S-curve over the points, and under it each point's loss."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from lossapp.compute.arrays import Array, Span, Viewport
from lossapp.compute.cache import cached
from lossapp.compute.dataset import Dataset
from lossapp.compute.line import Line
from lossapp.compute.logistic import crossing, logit
from lossapp.compute.losses.probability import sigmoid
from lossapp.framework.controls import Changes
from lossapp.framework.marks import Curve, Handle, Label, Mark, Segments, Side
from lossapp.framework.numbers import ceiling, exponent, number, plain, tidy
from lossapp.framework.pins import Ghost
from lossapp.framework.screen import DATA_PLOT, Axis, Plot
from lossapp.i18n import _
from lossapp.lessons.classifier import parts
from lossapp.lessons.classifier.s_curve import LOSS, Scored, first_curve
from lossapp.lessons.classifier.state import TITLES, State
from lossapp.lessons.common.models.thinning import MOST_MARKED, drawn_rows
from lossapp.lessons.common.plots.classes import class_editor
from lossapp.lessons.common.plots.scatter import (
    CROWD,
    class_marks,
    class_role,
    data_plot,
    point_size,
    scatter,
)

HEIGHTS = (-0.25, 1.25)  # with room for a straight line to leave 0 … 1
ROLES = class_role(0), class_role(1)


def viewport_of(state: State) -> Viewport:
    return state.viewport(DATA_PLOT, (state.curve_data.x_span, HEIGHTS))


def going_to(line: Line) -> Changes:
    return {"slope": line.slope, "intercept": line.intercept}


def curve_plot(state: State, curve: Scored, others: Sequence[Mark], slopes: Span) -> Plot:
    """`others` are the models that it is compared with."""
    data, viewport = state.curve_data, viewport_of(state)
    home = data.x_span, HEIGHTS
    marked = drawn_rows(data, MOST_MARKED)
    points = scatter(data, data.spans if viewport == home else viewport, by_class=True)
    under = [
        *_gaps(data, curve),
        *others,
        *_threshold_marks(curve.line, state.threshold, viewport),
        s_curve(curve.line, viewport[0]),
    ]
    plot = data_plot(
        data,
        viewport,
        "",
        under,
        [*_names(data, curve.line, viewport[0]), *_repeats(data), *_handles(state, slopes)],
        class_editor(data, "curve_data"),
        points=parts.crossed(data, points, marked[curve.wrong[marked]], ROLES),
        home=home,
        key=parts.mistakes_key(data),
    )
    said = _("{count:,} points of {label} against {x_name}. The curve makes {mistakes}.").format(
        count=len(data),
        label=data.label_name,
        x_name=data.x_name,
        mistakes=parts.count_of(int(curve.wrong.sum())),
    )
    levels = Segments([viewport[0][0]] * 2, (0, 1), [viewport[0][1]] * 2, (0, 1), "faint", 1.5)
    return replace(
        plot,
        description=said,
        x=replace(plot.x, picks="x"),
        y=Axis(_("probability p"), HEIGHTS),
        marks=[levels, *plot.marks],
        picks_classes=True,
    )


def s_curve(line: Line, across: Span, role: str = "ink") -> Curve:
    x = _samples(line, across)
    with np.errstate(over="ignore"):
        return Curve(x, sigmoid(line(x)), role)


def ghost_of(data: Dataset, curve: Scored) -> Ghost:
    left, right = data.x_span
    far = 400 * (right - left)  # beyond any zoom
    x = np.union1d(
        _samples(curve.line, data.x_span), _samples(curve.line, (left - far, right + far))
    )
    with np.errstate(over="ignore"):
        return Ghost.of(x, sigmoid(curve.line(x)), "ink", TITLES[LOSS.name], curve.cost)


def losses_plot(state: State, curve: Scored) -> Plot:
    """Each point's loss, on the curve of what a point of its class would cost at any x."""
    data, across = state.curve_data, viewport_of(state)[0]
    x, worst = _samples(curve.line, across), curve.losses.argmax()
    rows, largest = np.union1d(drawn_rows(data, MOST_MARKED), [worst]), float(curve.losses[worst])
    marks: list[Mark] = []
    if len(data) < CROWD:
        marks.append(Segments(data.x, np.zeros(len(data)), data.x, curve.losses, LOSS.name))
    for label, role in enumerate(ROLES):
        own, size = rows[data.labels[rows] == label], min(point_size(data), 10)
        with np.errstate(over="ignore"):
            marks.append(Curve(x, LOSS(curve.line(x), np.array(label)), role, 1.5, "solid", 0.6))
        marks.append(class_marks(data.x[own], curve.losses[own], label, size))
    top = ceiling(max(1.15 * largest, 2))
    return Plot(
        "each-loss",
        _("Each loss"),
        _("Each point's loss against {x_name}. The largest is {loss}.").format(
            x_name=data.x_name, loss=number(largest)
        ),
        Axis("", across),
        Axis(_("loss ℓ"), (-0.1 * top, top)),
        marks,
    )


def place_text(x: float, across: Span) -> str:
    """With digits enough to find it on the axis, even among years or timestamps."""
    shared = exponent(abs(x)) - exponent(across[1] - across[0]) if x else 0
    return plain(x, min(3 + max(shared, 0), 15))


def _samples(line: Line, across: Span) -> Array:
    """Evenly across, and closely around the bend, however steep that is."""
    even = np.linspace(*across, 81)
    if not line.slope:
        return even
    with np.errstate(over="ignore"):
        bend = line.pivot + (np.linspace(-8, 8, 65) - line.intercept) / line.slope
    return np.union1d(even, bend[(across[0] < bend) & (bend < across[1])])


def _gaps(data: Dataset, curve: Scored) -> list[Mark]:
    """From each point to the curve. The longer the gap, the larger the loss."""
    if len(data) >= CROWD:
        return []
    return [Segments(data.x, data.y, data.x, sigmoid(curve.scores), LOSS.name, 2, opacity=0.55)]


def _threshold_marks(line: Line, threshold: float, viewport: Viewport) -> list[Mark]:
    (left, right), (bottom, top) = viewport
    marks: list[Mark] = [Curve((left, right), (threshold, threshold), "muted", 1.5, "dotted")]
    x = crossing(line, threshold)
    if x is not None and left <= x <= right:
        name = _("threshold at x = {x}").format(x=place_text(x, (left, right)))
        side: Side = "below-right" if line.slope > 0 else "above-right"
        marks += [
            Curve((x, x), (bottom, top), "muted", 1.5, "dashed"),
            Label(x, threshold, name, "ink", side, 15, gap=12, anchored=True),
        ]
    return marks


def _names(data: Dataset, line: Line, across: Span) -> list[Mark]:
    """Each class's name, beside its row and at the end that the curve keeps away from."""
    lean = line.slope or first_curve(data).slope  # a flat curve leaves it to the data
    (left, right), rising = across, lean >= 0
    ends = (right, left) if rising else (left, right)
    sides: tuple[Side, Side] = (
        ("above-left", "below-right") if rising else ("above-right", "below-left")
    )
    marks: list[Mark] = []
    for label, name in enumerate(data.classes):
        text = f"{data.label_name} = {name}" if name.isdigit() else name  # not a count of points
        marks.append(Label(ends[label], label, text, ROLES[label], sides[label], 17, gap=12))
    return marks


@cached(2)
def _repeats(data: Dataset) -> tuple[Mark, ...]:
    """Equal points hide each other, so their number is written beside them."""
    if len(data) >= CROWD:
        return ()
    counts = Counter(zip(data.x.tolist(), data.y.tolist(), strict=True))
    return tuple(
        Label(x, y, str(count), ROLES[int(y)], "above" if y else "below", 13, dodges=False, gap=9)
        for (x, y), count in counts.items()
        if count > 1
    )


def _handles(state: State, slopes: Span) -> list[Mark]:
    """A square that slides the curve, and a disc that steepens it about the square."""
    line, (left, right) = state.score_line, viewport_of(state)[0]
    width, middle = right - left, crossing(line, state.threshold)
    hinge = left + width / 2 if middle is None else min(max(middle, left), right)

    def score_at(x: float) -> float:
        return line.slope * (x - line.pivot) + line.intercept

    def through(x: float, score: float, slope: float) -> Changes:
        return going_to(Line(slope, score - slope * (x - line.pivot)))

    def score_for(p: float) -> float:
        return logit(min(max(p, 0.005), 0.995))

    def slide(x: float, y: float) -> Changes:
        if middle is None:  # a flat curve can only be lifted
            return through(x, score_for(y), line.slope)
        return through(tidy(x, (left, right)), logit(state.threshold), line.slope)

    def steepen(x: float, y: float) -> Changes:
        if abs(x - hinge) < 0.01 * width:  # so near the hinge, the curve would flip about
            return {}
        slope = (score_for(y) - score_at(hinge)) / (x - hinge)
        return through(hinge, score_at(hinge), min(max(slope, slopes[0]), slopes[1]))

    # The disc sits on the upper bend, or on the lower one if the upper is off the plot.
    reach = min(max(2 / abs(line.slope), 0.04 * width), 0.3 * width) if line.slope else 0.3 * width
    reach = math.copysign(reach, line.slope)
    bend = hinge + reach if left <= hinge + reach <= right else hinge - reach
    square = (
        (hinge, float(sigmoid(line.intercept))) if middle is None else (middle, state.threshold)
    )
    return [
        Handle(bend, float(sigmoid(score_at(bend))), _("the curve's steepness"), steepen, size=16),
        Handle(*square, _("the threshold"), slide, shape="square", size=16, anywhere=True),
    ]
