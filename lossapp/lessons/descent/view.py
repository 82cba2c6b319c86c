"""The Descent tab's layout, controls, read-outs and note."""

from msgspec.structs import replace

from lossapp.lesson.controls import Button, Knob, Playback
from lossapp.lesson.guide import load_guide
from lossapp.lesson.numbers import PENDING, number
from lossapp.lesson.screen import Column, Readout, Row, Screen
from lossapp.lessons.descent import rates
from lossapp.lessons.descent.fit import fit_plot
from lossapp.lessons.descent.landscape import landscape
from lossapp.lessons.descent.looks import look
from lossapp.lessons.descent.model import Result, Runner
from lossapp.lessons.descent.progress import cost_plot
from lossapp.lessons.descent.sheets import sheets
from lossapp.lessons.descent.state import State

say = load_guide("descent").say

STEPS_A_SECOND = 10
LONGEST_NAME = 5  # letters; a longer one would push the controls onto a second row


def draw(state: State, result: Result) -> Screen:
    knobs, more = _controls(state, result)
    return Screen(
        readouts=_readouts(state, result),
        note=_note(state, result),
        figure=_figure(state, result),
        knobs=knobs,
        more=more,
        buttons=[] if state.racing else [_pin_button(state)],
        playback=Playback("step", min(state.step, result.last), result.last, STEPS_A_SECOND),
        sheets=lambda: sheets(state, result),
    )


def _figure(state: State, result: Result) -> Row:
    fit = fit_plot(state, result)
    if state.view == "costs":
        lanes = []
        for ground, runner in zip(result.grounds, result.runners, strict=True):
            lane = state, result, ground, [runner]
            lanes.append(Column([landscape(*lane), cost_plot(*lane)], [5, 4]))
        return Row([fit, *lanes], [4, 5, 5])
    shown = state, result, result.grounds[0], result.runners
    heights = [4, 5] if state.racing else [1, 1]
    return Row([Column([fit, cost_plot(*shown)], heights), landscape(*shown)], [9, 10])


def _controls(state: State, result: Result) -> tuple[list[Knob], list[Knob | Button]]:
    def rescaling(key: str) -> Knob:
        return replace(state.knob(key), edit=lambda value: state.with_fitting_rates({key: value}))

    loss, standardise = rescaling("loss"), rescaling("standardise")
    limit = result.runners[0].limit if result.runners else None
    rate = state.knob(
        "mse_rate" if state.racing else "rate", mark=(limit, "limit") if limit else None
    )
    steps, decay = state.knobs("steps", "decay")
    dials = state.dial_knobs(ground.loss for ground in result.grounds)
    start = state.knobs("start_slope", "start_intercept")

    if state.view == "run":
        return [loss, rate], [*start, steps, decay, standardise, *(dials or state.noise_controls())]
    if state.view == "valley":
        return [standardise, rate], [loss, *start, steps, *dials, decay]
    if state.view == "costs":
        title = result.grounds[1].loss.title
        name = title if len(title) <= LONGEST_NAME else "Rival"
        rate = replace(rate, control=replace(rate.control, label="MSE rate"))
        rival_rate = state.knob("rival_rate", label=f"{name} rate")
        decay = state.knob("decay", label=f"Decay {name} rate")
        return [rate, rival_rate, decay], [rescaling("rival"), steps, *dials, standardise]
    own = {"mini-batch": "batch_size", "momentum": "momentum", "adam": "adam_rate"}
    settings = [state.knob(key) for method, key in own.items() if method in state.methods]
    return [state.knob("methods"), rate], [*settings, steps, decay, standardise]


def _pin_button(state: State) -> Button:
    if state.pinned == state.pin():
        return Button("Unpin", "Forget the pinned run.", lambda: {"pinned": None})
    return Button("Pin run", "Keep this run to compare with.", lambda: {"pinned": state.pin()})


def _reason(runner: Runner) -> str:
    return runner.ending.reason if runner.ending else PENDING


def _race_readout(state: State, runner: Runner) -> Readout:
    its = look(state, runner)
    return Readout(f"{its.name}: {_reason(runner)}", number(runner.cost), its.role)


def _readouts(state: State, result: Result) -> list[Readout]:
    if state.racing:
        return [_race_readout(state, runner) for runner in result.runners]
    (runner,) = result.runners
    loss = runner.entry.loss
    return [
        Readout(f"{loss.title} at step {runner.step}", number(runner.cost), loss.name),
        Readout("End of the run", _reason(runner), "vermilion" if runner.diverged else "ink"),
        Readout("Step length", number(runner.step_length)),
    ]


def _note(state: State, result: Result) -> str:
    runners, best = result.runners, result.grounds[0].best
    if not runners:
        return say("no_runner")
    if best is None or not all(each.ending for each in runners):
        return say("computing")
    if state.view == "methods":
        return say("race", best=number(best.cost))
    # Of two costs, the second is the one to talk about, unless the first has gone wrong.
    runner = next((each for each in runners if each.diverged), runners[-1])
    why = _why(state, runner)
    if state.view == "costs":
        return f"{runner.entry.loss.title}: {why[0].lower()}{why[1:]}"
    return best.note if _reason(runner) == "settled" and best.status == "not-unique" else why


def _why(state: State, runner: Runner) -> str:
    assert runner.ending
    reason = runner.ending.reason
    if reason == "diverged":
        return say("over_limit", limit=number(runner.limit, 4)) if runner.limit else say("diverged")
    if reason != "settled" and not runner.ending.at_minimum and rates.is_narrow(state.inputs):
        return say("narrow")
    if reason == "jittering":
        return say("kink" if runner.entry.loss.kinks else "jittering")
    if reason == "still moving":
        if runner.entry.optimiser.decay and not runner.ending.at_minimum:
            return say("faded")
        return say("moving" if state.standardise else "moving_raw")
    return say("settled" if runner.ending.at_minimum else "level")
