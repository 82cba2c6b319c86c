"""A race down MSE between plain descent, mini-batches, momentum and Adam."""

from lossapp.compute.optimise import Method
from lossapp.framework.marks import Dash, Shape
from lossapp.framework.numbers import number
from lossapp.framework.screen import Column, Row, Screen
from lossapp.i18n import _
from lossapp.lessons.descent import parts
from lossapp.lessons.descent.arithmetic import step_arithmetic
from lossapp.lessons.descent.fit import racing_lines_plot
from lossapp.lessons.descent.landscape import paths_plot
from lossapp.lessons.descent.lanes import Lane
from lossapp.lessons.descent.parts import say
from lossapp.lessons.descent.progress import progress_plot
from lossapp.lessons.descent.runs import Runs, race
from lossapp.lessons.descent.state import METHODS, State

STYLES: dict[Method, tuple[str, Shape, Dash]] = {
    "plain": ("ink", "circle", "solid"),
    "mini-batch": ("orange", "triangle", "dotted"),
    "momentum": ("green", "square", "dashed"),
    "adam": ("wine", "diamond", "dash-dot"),
}
OWN_SETTINGS = {"mini-batch": "batch_size", "momentum": "momentum", "adam": "adam_rate"}
SHORT_NAMES = {**METHODS, "mini-batch": _("Mini")}


def evaluate(state: State) -> Runs:
    chosen = [method for method in METHODS if method in state.methods]
    return race(
        state, [state.entry("adam_rate" if each == "adam" else "mse_rate", each) for each in chosen]
    )


def draw(state: State, result: Runs) -> Screen:
    (ground,), runners = (
        result.grounds,
        {each.entry.optimiser.method: each for each in result.runners},
    )
    lanes = [Lane(runner, METHODS[method], *STYLES[method]) for method, runner in runners.items()]
    left = [
        racing_lines_plot(state, lanes),
        progress_plot("progress", state, result, ground, lanes, racing=True),
    ]
    right = paths_plot("landscape", state, result, ground, lanes, numbered=len(lanes) <= 2)
    titles = [
        (SHORT_NAMES[each], _("{method} cost").format(method=SHORT_NAMES[each])) for each in runners
    ]
    return Screen(
        readouts=[
            parts.race_readout(method, lane) for method, lane in zip(runners, lanes, strict=True)
        ],
        note=_note(result),
        figure=Row([Column(left, [4, 5]), right], [9, 10]),
        knobs=[state.knob("methods"), parts.rate_knob(state, result, "mse_rate")],
        more=[
            *(state.knob(field) for method, field in OWN_SETTINGS.items() if method in runners),
            *state.knobs("steps", "decay"),
            parts.rescaling_knob(state, "standardise"),
        ],
        ghosts=lambda: parts.ghosts(state, lanes),
        playback=parts.playback(state, result),
        arithmetic=lambda: step_arithmetic(state, lanes, titles),
    )


def _note(result: Runs) -> str:
    best = result.grounds[0].best
    if not result.runners:
        return say("no_runner")
    if best is None or not all(each.ending for each in result.runners):
        return say("computing")
    return say("race", best=number(best.cost))
