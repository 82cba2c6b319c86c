"""One boundary, moved by hand: beside each example's loss, or beside the cost curve."""

from msgspec.structs import asdict, replace

from lossapp.lesson.controls import Button, Changes
from lossapp.lesson.numbers import number
from lossapp.lesson.screen import Axis, Column, Plot, Row, Screen
from lossapp.lessons.classifier import pictures
from lossapp.lessons.classifier.model import Judged, Slice
from lossapp.lessons.classifier.pictures import say
from lossapp.lessons.classifier.state import TITLES, State
from lossapp.lessons.shared import costs
from lossapp.lessons.shared.boundaries import boundary_marks, margin_plot


def draw(state: State, result: Judged) -> Screen:
    data, verdict = state.data, result.verdict
    best = result.optimum.boundary if result.optimum else None
    lines = [
        *pictures.best_marks(state, result.optimum),
        *boundary_marks(data, verdict.weights),
        *pictures.handles(data, state.boundary, pictures.to_boundary),
    ]
    if result.slices:
        side = [_curve(state, result, each) for each in result.slices]
        more = state.knobs("angle", "curve_over", "rival", "show_best")
    else:
        side = [margin_plot(data, verdict, "Each example's loss", f"{TITLES[state.loss]} loss")]
        more = state.knobs("angle", "show_best")
    verdicts = [each.verdict for each in result.slices] or [verdict]
    cost, *counts = pictures.verdict_readouts(verdict)
    rival_costs = [pictures.verdict_readouts(rival)[0] for rival in verdicts[1:]]
    return Screen(
        readouts=[cost, *rival_costs, *counts],
        note=_note(state, result),
        formulas=[pictures.formula(each.loss) for each in verdicts],
        figure=Row([pictures.classes_plot(data, verdict, lines, rings=True), Column(side)], [5, 4]),
        knobs=[
            state.knob("loss"),
            state.knob("position"),
            state.knob("confidence", span=result.confidences),
        ],
        more=more,
        buttons=[
            Button(
                "Best fit",
                "Go to the boundary of lowest cost.",
                lambda: asdict(best) if best else {},
                enabled=best is not None,
                primary=True,
            )
        ],
        sheets=lambda: [pictures.sheet(data, each) for each in verdicts],
    )


def _note(state: State, result: Judged) -> str:
    optimum = result.optimum
    if result.verdict.loss.unfittable:
        return say("flat")
    note = pictures.optimum_note(optimum)
    if optimum and result.at_best:
        return f"{note} {say('at_limit' if optimum.endless else 'at_best')}"
    if optimum and optimum.endless:
        if not result.slices:  # that the cost falls for ever is for the cost curve to show
            return say("costliest", loss=number(float(result.verdict.losses.max())))
        if state.curve_over == "position":
            note = f"{note} {say('fixed_confidence')}"
    return note if result.verdict.loss.convex else f"{say('not_convex')} {note}"


def _curve(state: State, result: Judged, shown: Slice) -> Plot:
    field, loss = state.curve_over, shown.verdict.loss
    low, high = result.positions if field == "position" else result.confidences
    span = (low if field == "position" else 0.0, high)
    here = getattr(state, field), shown.verdict.cost

    def move(value: float, _: float) -> Changes:
        return {field: max(value, low)}

    marks = [] if shown.slope is None else costs.tangent_marks(here, shown.slope, span)
    marks += costs.marker(here, f"the {field}", move)
    description = f"At {field} {number(here[0])} the cost is {number(here[1])}."
    across = Axis(field if shown is result.slices[-1] else "", span)
    plot = costs.cost_plot(loss, shown.curve, across, description, marks)
    return replace(plot, y=replace(plot.y, label=TITLES[loss.name]))
