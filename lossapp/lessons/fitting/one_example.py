"""One point's error, followed along the loss and its derivative."""

from lossapp.compute.arrays import Array
from lossapp.compute.line import Score
from lossapp.compute.losses import RMSE, RegressionLoss
from lossapp.lesson.controls import Changes
from lossapp.lesson.guide import Formula, load_guide
from lossapp.lesson.marks import Handle, Mark, Points
from lossapp.lesson.numbers import ceiling, number, tidy
from lossapp.lesson.screen import Plot, Readout, Sheet
from lossapp.lessons.fitting.model import Examples, Result, State
from lossapp.lessons.shared.loss_curves import derivative_formula, loss_formula, loss_plots
from lossapp.lessons.shared.scatter import point_size
from lossapp.lessons.shared.sheets import line_sheet

say = load_guide("fitting").say

NOTES = {"mae": "mae_slope", "mse": "mse_slope", "rmse": "rmse_slope"}
BY_THETA = r"\frac{\partial\,\mathrm{cost}}{\partial\theta}"
MEAN_PULL = r"\frac{1}{N}\sum_n \ell^{\prime}(\delta_n)\,x_n"
GRADIENT = Formula(
    f"{BY_THETA} = {MEAN_PULL}",
    "The derivative of the cost by theta is the mean of each loss's derivative times its x",
)
RMSE_GRADIENT = Formula(
    rf"{BY_THETA} = \frac{{{MEAN_PULL}}}{{2\,\mathrm{{RMSE}}}}",
    f"{GRADIENT.spoken}, divided by twice the RMSE",
)


def plots(state: State, result: Result, examples: Examples) -> list[Plot]:
    points, row, errors = state.points, state.example_row, examples.errors
    error, x, y = float(errors[-1]), float(points.x[row]), float(points.y[row])

    def to_error(wanted: float, _: float) -> Changes:
        return {"slope": tidy((y + wanted) / x, result.slopes)} if x else {}

    def dots(heights: Array) -> list[Mark]:
        return [
            Points(errors[:-1], heights[:-1], "muted", size=point_size(points) - 4),
            Handle(error, heights[-1], f"example {row + 1}", to_error, anywhere=True),
        ]

    reach = ceiling(max(points.height / 5, abs(error)))
    return list(loss_plots(result.losses, reach, dots(examples.losses), dots(examples.derivatives)))


def readouts(state: State, examples: Examples) -> list[Readout]:
    derivative = "kink" if examples.at_kink else number(examples.derivatives[-1])
    return [
        Readout(f"Error δ of point {state.example_row + 1}", number(examples.errors[-1])),
        Readout("Its loss ℓ", number(examples.losses[-1]), state.loss),
        Readout("Derivative ℓ′", derivative, state.loss),
    ]


def formulas(losses: list[RegressionLoss]) -> list[Formula]:
    shown = [RMSE_GRADIENT if isinstance(losses[0], RMSE) else GRADIENT]
    for loss in losses:
        shown += [loss_formula(loss), derivative_formula(loss)]
    return shown


def gradient_sheet(state: State, score: Score) -> Sheet:
    """How the points' derivatives add up to the gradient, beside the cost that it belongs to."""
    points, loss = state.points, score.loss
    errors = state.line.errors(points.x, points.y)
    derivatives = loss.slope(errors)
    terms = derivatives * points.x
    columns = {
        "x": points.x,
        "δ": errors,
        "ℓ": loss.value(errors),
        "ℓ′": derivatives,
        "ℓ′·x": terms,
    }
    whole = line_sheet(points, state.line, loss, "origin")
    mean, gradient = number(float(terms.mean())), number(score.by_slope)
    totals = [("gradient = mean of ℓ′·x", mean), whole.totals[-1]]
    if isinstance(loss, RMSE):
        gradient = "kink" if score.at_kink else gradient
        totals[:1] = [("mean of ℓ′·x", mean), (f"gradient = {mean} / (2 · RMSE)", gradient)]
    return Sheet("Gradient", columns, totals, whole.snippet)


def note(loss: RegressionLoss) -> str:
    return say(NOTES[loss.name]) if loss.name in NOTES else loss.use
