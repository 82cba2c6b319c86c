"""The controls, read-outs and notes that the views of Descent share."""

from collections.abc import Sequence

from msgspec.structs import replace

from lossapp.compute.endings import Reason
from lossapp.framework.controls import Knob, Playback
from lossapp.framework.guide import load_guide
from lossapp.framework.numbers import PENDING, number
from lossapp.framework.pins import Ghost
from lossapp.framework.screen import Readout
from lossapp.i18n import _
from lossapp.lessons.common.plots import lines
from lossapp.lessons.descent import rates
from lossapp.lessons.descent.lanes import Lane
from lossapp.lessons.descent.runs import Runner, Runs
from lossapp.lessons.descent.state import State

say = load_guide("descent").say

STEPS_A_SECOND = 10
OUTCOMES: dict[Reason, str] = {
    "settled": _("settled"),
    "still moving": _("still moving"),
    "jittering": _("jittering"),
    "diverged": _("diverged"),
}


def playback(state: State, result: Runs) -> Playback:
    return Playback("step", min(state.step, result.last), result.last, STEPS_A_SECOND)


def rescaling_knob(state: State, field: str) -> Knob:
    """For a setting that changes which learning rates suit."""
    return replace(state.knob(field), edit=lambda value: state.with_fitting_rates({field: value}))


def rate_knob(state: State, result: Runs, field: str, **overrides: str) -> Knob:
    limit = result.runners[0].limit if result.runners else None
    return state.knob(field, mark=(limit, _("limit")) if limit else None, **overrides)


def outcome(runner: Runner) -> str:
    return OUTCOMES[runner.ending.reason] if runner.ending else PENDING


def race_readout(readout_id: str, lane: Lane) -> Readout:
    label = _("{run}: {outcome}").format(run=lane.name, outcome=outcome(lane.runner))
    return Readout(readout_id, label, number(lane.runner.cost), lane.role, lane.name)


def why_it_ended(state: State, runner: Runner) -> str:
    if runner.ending is None:
        return say("computing")
    reason = runner.ending.reason
    if reason == "diverged":
        return say("over_limit", limit=number(runner.limit, 4)) if runner.limit else say("diverged")
    if reason != "settled" and not runner.ending.at_minimum and rates.is_narrow(state.inputs):
        return say("narrow")
    if reason == "jittering":
        return say("jittering" if runner.entry.loss.smooth else "kink")
    if reason == "still moving":
        if runner.entry.optimiser.decay and not runner.ending.at_minimum:
            return say("faded")
        return say("moving" if state.standardise else "moving_raw")
    return say("settled" if runner.ending.at_minimum else "level")


def ghosts(state: State, lanes: Sequence[Lane]) -> list[Ghost]:
    return [
        lines.line_ghost(
            lane.runner.line, state.points, lane.runner.entry.loss, lane.runner.cost, lane.role
        )
        for lane in lanes
        if lane.runner.cost is not None
    ]
