"""An outlier far to the side, whose long arm turns even MAE's line."""

from lossapp.framework.numbers import number
from lossapp.framework.screen import Screen
from lossapp.lessons.outliers.influence import Comparison, Influence, compare
from lossapp.lessons.outliers.parts import outlier_screen, say
from lossapp.lessons.outliers.state import State, lever_heights, lever_places


def evaluate(state: State) -> Comparison:
    return compare(
        state, "line", ("lever_x", "lever_y"), (lever_places(state), lever_heights(state))
    )


def draw(state: State, result: Comparison) -> Screen:
    return outlier_screen(state, result, _note(mae=result.fits[1]), sliders=result.outlier_fields)


def _note(mae: Influence) -> str:
    if not (mae.best and mae.ghost):
        return say("computing")
    before, after = number(mae.ghost.model.slope), number(mae.best.model.slope)
    if before == after:
        return say("unmoved")
    return say("caught" if mae.share == 0 else "turned", before=before, after=after)
