"""An outlier that rises above lines through the origin."""

from msgspec.structs import replace

from lossapp.framework.screen import Screen
from lossapp.lessons.common.plots.loss_curves import cost_formula
from lossapp.lessons.outliers.influence import Comparison, compare
from lossapp.lessons.outliers.parts import outlier_screen, say
from lossapp.lessons.outliers.state import State, heights, places


def evaluate(state: State) -> Comparison:
    return compare(state, "origin", ("outlier_x", "outlier_y"), (places(state), heights(state)))


def draw(state: State, result: Comparison) -> Screen:
    screen = outlier_screen(state, result, say("height"), sliders=["outlier_y"])
    return replace(screen, formulas=[cost_formula(fit.loss) for fit in result.fits])
