"""The line over the data, beside its cost curve, its landscape or one example's loss."""

from functools import partial

from lossapp.compute.line import Score
from lossapp.compute.losses import MeanError
from lossapp.lesson.controls import Button, Changes
from lossapp.lesson.guide import load_guide
from lossapp.lesson.marks import Handle, Mark, Points
from lossapp.lesson.numbers import number, tidy
from lossapp.lesson.screen import Axis, Column, Plot, Readout, Row, Screen, Sheet
from lossapp.lessons.fitting import one_example
from lossapp.lessons.fitting.model import Measure, Result, State
from lossapp.lessons.shared import costs, lines, loss_curves
from lossapp.lessons.shared.fits import Best, far_from_origin
from lossapp.lessons.shared.landscapes import landscape_plot
from lossapp.lessons.shared.scatter import data_plot
from lossapp.lessons.shared.sheets import line_sheet

say = load_guide("fitting").say


def draw(state: State, result: Result) -> Screen:
    first = result.measures[0]
    losses = result.losses
    knobs = [state.knob("loss"), state.knob(state.slope_field, span=result.slopes)]
    more = [state.knob("rival"), *state.noise_controls(), state.knob("show_best")]
    formulas = [loss_curves.cost_formula(loss) for loss in losses]
    readouts = [
        Readout(loss.title, number(measure.score.cost), loss.name)
        for loss, measure in zip(losses, result.measures, strict=True)
    ]
    note = _note(state, first)
    if state.show_best and state.view != "example":
        lowest = number(first.best.cost if first.best else None)
        if not isinstance(losses[0], MeanError):
            readouts.append(Readout(f"Best {losses[0].title}", lowest, state.loss))

    if state.view == "slope":
        knobs.append(state.count_knob())
        readouts.append(Readout("Tangent's slope", _gradient(first.score), state.loss))
        last = result.measures[-1]
        side = [_cost_plot(state, result, each, each is last) for each in result.measures]
    elif state.view == "intercept":
        formulas.insert(0, lines.model_formula(state.line.pivot))
        label = lines.intercept_label(state.line.pivot)
        knobs.append(state.knob("intercept", span=result.intercepts, label=label))
        if state.line.pivot:
            readouts.append(Readout("Intercept, at x = 0", number(state.line.at_zero, 5)))
        more.insert(0, state.count_knob())
        side = [_landscape(state, result, each) for each in result.measures]
    else:
        assert result.examples
        knobs.append(state.knob("example"))
        more.insert(0, state.count_knob())
        side = one_example.plots(state, result, result.examples)
        readouts += one_example.readouts(state, result.examples)
        formulas, note = one_example.formulas(losses), one_example.note(losses[0])

    return Screen(
        readouts=readouts,
        note=note,
        formulas=formulas,
        figure=_figure(state, _fit_plot(state, result), side),
        knobs=[*knobs, *state.dial_knobs(losses)],
        more=more,
        buttons=[
            Button(
                "Best fit",
                "Go to the line of lowest cost.",
                partial(_go_to, state, first.best),
                enabled=first.best is not None,
                primary=True,
            )
        ],
        sheets=lambda: _sheets(state, result),
    )


def _figure(state: State, fit: Plot, side: list[Plot]) -> Row:
    """Curves are stacked, to share their axis. Stacked landscapes would be thin strips."""
    if state.view == "intercept" and len(side) > 1:
        return Row([fit, *side])
    return Row([fit, Column(side)], [5, 4])


def _sheets(state: State, result: Result) -> list[Sheet]:
    sheets = [line_sheet(state.points, state.line, loss, state.model) for loss in result.losses]
    if state.view == "example":
        sheets.insert(0, one_example.gradient_sheet(state, result.measures[0].score))
    return sheets


def _go_to(state: State, best: Best | None) -> Changes:
    if best is None:
        return {}
    height = {"intercept": best.line.intercept} if state.model == "line" else {}
    return {state.slope_field: best.line.slope, **height}


def _gradient(score: Score) -> str:
    return "kink" if score.at_kink else number(score.by_slope)


def _note(state: State, measure: Measure) -> str:
    score, best = measure.score, measure.best
    if isinstance(score.loss, MeanError):
        return say("no_minimum")
    if best is None:
        return say("computing")
    if state.model == "origin" and far_from_origin(state.points):
        return say("far")
    if score.cost <= best.cost * (1 + 1e-9):
        if state.model == "line":
            return f"{say('best_line', equation=lines.both_equations(state.line))} {best.note}"
        kind = "perfect" if score.cost == 0 else "best"
        return " ".join([best.note or say(kind), say("kink") if score.at_kink else ""])
    if best.status == "not-unique":
        return best.note
    if state.model == "line":
        return say("line", equation=lines.both_equations(state.line))
    return say("raise" if best.line.slope > state.slope else "lower")


def _fit_plot(state: State, result: Result) -> Plot:
    points, line = state.points, state.line
    frame = points.spans
    under = lines.error_marks(points, line, result.measures[0].score.loss)
    for measure in result.measures:
        if state.show_best and measure.best:
            loss = measure.score.loss
            under += lines.line_marks(measure.best.line, frame, loss.name, f"best {loss.title}")
    under += lines.line_marks(line, frame, name="your line")

    def lift(x: float, y: float) -> Changes:
        return {"intercept": tidy(y - line.slope * (x - line.pivot), result.intercepts)}

    far_end = 0.82 if sum(frame[0]) >= 2 * line.pivot else 0.18
    over: list[Mark] = []
    if state.model == "line":
        spot = lines.spot_on(line, frame, 1 - far_end)
        over.append(Handle(*spot, "the line's height", lift, shape="square", size=17))
    spot, hinge = lines.spot_on(line, frame, far_end), (line.pivot, line.intercept)
    over.append(lines.slope_handle(spot, hinge, points.x_span, state.slope_field, result.slopes))
    if state.view == "example":
        row = state.example_row
        over.append(Points(points.x[[row]], points.y[[row]], "ink", size=26, hollow=True))
    return data_plot(points, f"Your line is {lines.equation(line)}.", under, over, state.editor())


def _cost_plot(state: State, result: Result, measure: Measure, labelled: bool) -> Plot:
    score, best = measure.score, measure.best
    here = state.slope, score.cost
    lowest = (best.line.slope, best.cost) if best else None
    marks = [] if score.at_kink else costs.tangent_marks(here, score.by_slope, result.slopes)
    marks += costs.marker(here, "the slope", lambda slope, _: {"slope": slope})
    description = f"At slope {number(state.slope)} the cost is {number(score.cost)}."
    if lowest:
        name = f"best θ = {number(lowest[0])}" if state.show_best else "minimum"
        marks += costs.minimum_marks(lowest, score.loss.name, name, partial(_go_to, state, best))
        description += f" It is lowest at slope {number(lowest[0])}."
    across = Axis("slope θ" if labelled else "", result.slopes)
    return costs.cost_plot(score.loss, measure.curve, across, description, marks, lowest=lowest)


def _landscape(state: State, result: Result, measure: Measure) -> Plot:
    score, best = measure.score, measure.best

    def move(slope: float, intercept: float) -> Changes:
        return {"free_slope": slope, "intercept": intercept}

    marks: list[Mark] = [Handle(state.free_slope, state.intercept, "the line", move, anywhere=True)]
    description = f"{lines.equation(state.line)} costs {number(score.cost)}."
    if best:
        lowest = best.line.slope, best.line.intercept
        marks += costs.minimum_marks(
            lowest, score.loss.name, "minimum", partial(_go_to, state, best)
        )
        description += f" The best is {lines.equation(best.line)}."
    across = Axis("slope θ", result.slopes)
    up = lines.intercept_axis(state.line.pivot, result.intercepts)
    return landscape_plot(score.loss, measure.surface, across, up, description, marks)
