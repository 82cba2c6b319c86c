"""A coin's likelihood, whose negative logarithm is cross-entropy."""

from functools import partial

import numpy as np

from lossapp.compute.likelihood import coin_nll
from lossapp.compute.losses import CrossEntropy
from lossapp.compute.losses.probability import binary_cross_entropy
from lossapp.framework.controls import Changes, Knob, Slider
from lossapp.framework.loss_text import title
from lossapp.framework.marks import Boxes, Handle, Label, Mark
from lossapp.framework.numbers import number
from lossapp.framework.screen import Arithmetic, Axis, Plot, Readout, Row, Screen
from lossapp.i18n import _, ngettext
from lossapp.lessons.common.plots.arithmetic import mean_totals, snippet
from lossapp.lessons.common.plots.scatter import class_role
from lossapp.lessons.likelihood import hills
from lossapp.lessons.likelihood.hills import Hill, say
from lossapp.lessons.likelihood.state import State

MOST_BARS = 50  # more tosses are drawn as one block for heads and one for tails
# Both axes stay still as N changes, so they need no redrawing.
PER_TOSS = Axis(_("−ln L / N = cross-entropy"), (0, 2))
TOSSES = Axis(_("tosses, sorted"), (0, 1), ticks={})


def evaluate(state: State) -> Hill:
    share = state.heads / state.tosses
    near = share + np.linspace(-2, 2, 61) / np.sqrt(state.tosses)
    p = np.union1d(np.linspace(0, 1, 101), np.clip([*near, 1e-9, 1 - 1e-9], 0, 1))
    here, least = coin_nll(np.array([state.p, share]), state.heads, state.tosses).tolist()
    curve = p, coin_nll(p, state.heads, state.tosses)
    return Hill((0.0, 1.0), state.p, here, share, least, curve)


def draw(state: State, hill: Hill) -> Screen:
    role = CrossEntropy.name
    slider = Slider(
        _("Heads h"), _("How many tosses came up heads."), (0, state.tosses), whole=True
    )
    heads = Knob(
        "heads", slider, state.heads, lambda h: {"heads_share": min(h / state.tosses, 1.0)}
    )
    plots = hills.hill_plots(hill, "p", _("chance of heads p"), "p", role, state.tosses, PER_TOSS)
    return Screen(
        readouts=[
            *hills.hill_readouts(hill, role),
            Readout("cost", title(CrossEntropy), number(hill.nll / state.tosses), role),
        ],
        note=_note(state, hill),
        figure=Row([_toss_plot(state), *plots], [8, 7, 7]),
        knobs=[state.knob("p"), heads, state.knob("tosses")],
        buttons=[hills.peak_button(hill, "p")],
        arithmetic=lambda: [_arithmetic(state, hill)],
    )


def _note(state: State, hill: Hill) -> str:
    if hill.nll == np.inf:
        return say("impossible")
    if hill.underflows:
        return say("underflow")
    if hill.at_peak:
        return say("coin_peak", heads=state.heads, tosses=state.tosses)
    return say("coin")


def _lift(side: str, __: float, height: float) -> Changes:
    height = min(height, 1.0)
    return {"p": height if side == "heads" else round(1 - height, 12)}


def _toss_plot(state: State) -> Plot:
    marks: list[Mark] = []
    handles: list[Mark] = []
    for name, first, last, chance, role in (
        ("heads", 0, state.heads, state.p, class_role(1)),
        ("tails", state.heads, state.tosses, 1 - state.p, class_role(0)),
    ):
        if first == last:
            continue
        left, right = np.array([first]), np.array([last])
        if state.tosses <= MOST_BARS:
            left, right = (np.arange(first, last) + edge for edge in (0.1, 0.9))
        left, right = left / state.tosses, right / state.tosses
        marks.append(Boxes(left, np.zeros(len(left)), right, np.full(len(left), chance), role, 0.8))
        middle = (first + last) / 2 / state.tosses
        count = last - first
        text, chance_of = {
            "heads": (
                ngettext("{count:,} head", "{count:,} heads", count),
                _("the chance of heads"),
            ),
            "tails": (
                ngettext("{count:,} tail", "{count:,} tails", count),
                _("the chance of tails"),
            ),
        }[name]
        marks.append(Label(middle, chance, text.format(count=count), role, gap=18))

        lift = partial(_lift, name)
        handles.append(Handle(middle, chance, chance_of, lift, size=17, step=0.01))
    return Plot(
        "tosses",
        _("Tosses"),
        _("{heads:,} of {tosses:,} tosses are heads, at chance {p}.").format(
            heads=state.heads, tosses=state.tosses, p=number(state.p)
        ),
        TOSSES,
        Axis(_("chance of what came up"), (0, 1.15)),
        [*marks, *handles],
        _("L is the product of these bars"),
    )


def _arithmetic(state: State, hill: Hill) -> Arithmetic:
    y = (np.arange(state.tosses) < state.heads).astype(float)
    losses = binary_cross_entropy(state.p, y)
    return Arithmetic(
        title(CrossEntropy),
        {
            _("toss"): [_("heads") if each else _("tails") for each in y],
            _("its chance"): np.where(y, state.p, 1 - state.p),
            _("−ln chance"): losses,
        },
        [
            (_("L = product of the chances"), hills.likelihood(hill.nll)),
            *mean_totals(title(CrossEntropy), losses),
        ],
        lambda: snippet(
            {"y": y, "p": state.p},
            "chance = np.where(y == 1, p, 1 - p)",
            "cost = np.mean(-np.log(chance))  # -ln L, divided by N",
            "gradient = np.mean((1 - 2 * y) / chance)",
            comment="y is 1 for heads",
        ),
    )
