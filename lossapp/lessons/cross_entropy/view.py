"""Picks the view of cross-entropy, and adds the arithmetic that all of them share."""

from msgspec.structs import replace

from lossapp.lesson.screen import Screen
from lossapp.lessons.cross_entropy import batch, one_example, soft
from lossapp.lessons.cross_entropy.model import Result, State
from lossapp.lessons.cross_entropy.sheets import sheets

VIEWS = {
    "fruit": one_example.draw_fruit,
    "binary": one_example.draw_binary,
    "batch": batch.draw,
    "soft": soft.draw,
}


def draw(state: State, result: Result) -> Screen:
    return replace(
        VIEWS[state.view](state, result),
        sheets=lambda: sheets(state, result),
        beside_sheets=int(state.view in ("fruit", "soft")),  # the prediction, not the truth
    )
