"""With a constant for a model, MSE finds the mean and MAE the median."""

from lossapp.compute.losses import MAE, MSE
from lossapp.framework.screen import Screen
from lossapp.i18n import _
from lossapp.lessons.outliers.influence import Comparison, compare
from lossapp.lessons.outliers.parts import outlier_screen, say
from lossapp.lessons.outliers.state import State, heights, places

AVERAGES = {MSE.name: _("MSE: the mean"), MAE.name: _("MAE: the median")}


def evaluate(state: State) -> Comparison:
    return compare(state, "constant", ("outlier_x", "outlier_y"), (places(state), heights(state)))


def draw(state: State, result: Comparison) -> Screen:
    return outlier_screen(state, result, say("constant"), sliders=["outlier_y"], names=AVERAGES)
