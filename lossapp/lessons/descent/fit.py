"""Each run's line over the data, at the step on show."""

from msgspec.structs import replace

from lossapp.compute.arrays import Span
from lossapp.compute.descent import Pair
from lossapp.lesson.marks import Label, Side
from lossapp.lesson.screen import Plot
from lossapp.lessons.descent.looks import look
from lossapp.lessons.descent.model import Result
from lossapp.lessons.descent.state import State
from lossapp.lessons.shared import lines
from lossapp.lessons.shared.scatter import data_plot


def fit_plot(state: State, result: Result) -> Plot:
    points = state.points
    frame = points.spans
    marks = lines.line_marks(state.start, frame, "muted", width=1.5, dash="dotted")
    marks.append(Label(*lines.spot_on(state.start, frame, 0.9), "start", "muted", bold=False))
    if result.pinned:
        marks += lines.line_marks(result.pinned.line, frame, "orange", "pinned", dash="dashed")
    said, heading = [], ""
    for place, runner in enumerate(result.runners):
        its, equation = look(state, runner), lines.equation(runner.line)
        if state.racing:  # the lines end up together, so their names are spread along them
            spot = lines.spot_on(runner.line, frame, 0.9 - 0.22 * place)
            side: Side = "above-left" if place % 2 else "below-right"
            if frame[1][0] <= spot[1] <= frame[1][1]:
                marks.append(Label(*spot, its.name, its.role, side, gap=14))
        else:
            marks += lines.error_marks(points, runner.line)
            if points.simulated:
                marks.append(Label(*_free_corner(result, frame), equation, side="centre", size=17))
            else:  # real data need not leave a corner free
                heading = lines.both_equations(runner.line)
        marks += lines.line_marks(runner.line, frame, its.role, dash=its.dash)
        said.append(f"{its.name} is at {equation}.")
    editor = None if state.racing else state.editor()  # a race is about the ways down alone
    plot = data_plot(points, " ".join(said), marks, editor=editor)
    return replace(plot, title=" · ".join(filter(None, [heading, plot.title])))


def _free_corner(result: Result, frame: tuple[Span, Span]) -> Pair:
    best = result.grounds[0].best
    return frame[0][1 if best and best.line.slope < 0 else 0], frame[1][1]
