"""A likelihood and its negative logarithm, side by side."""

import math

import numpy as np

from lossapp.lesson.controls import Button, Changes
from lossapp.lesson.guide import load_guide
from lossapp.lesson.marks import Area, Curve, Label, Mark, Side
from lossapp.lesson.numbers import SUPERSCRIPT, number
from lossapp.lesson.screen import Axis, Plot, Readout
from lossapp.lessons.likelihood.model import Hill
from lossapp.lessons.shared import costs

say = load_guide("likelihood").say

LIKELIHOOD = "green"
SHARES = Axis("L, as a share of its peak", (0, 1.22), ticks={0: "0", 0.5: "½", 1: "1"})


def likelihood(surprise: float) -> str:
    """exp(−surprise), written from its logarithm where a float would underflow or overflow."""
    if abs(surprise) < 600 or math.isinf(surprise):
        return number(math.exp(-surprise))
    power = -surprise / math.log(10)
    if abs(power) >= 1e8:  # the logarithm has no digits left for a mantissa
        return f"exp({number(-surprise)})"
    mantissa, _, carry = f"{10 ** (power % 1):.2e}".partition("e")
    return f"{mantissa}×10{str(math.floor(power) + int(carry)).translate(SUPERSCRIPT)}"


def hill_readouts(hill: Hill, role: str) -> list[Readout]:
    return [
        Readout("Likelihood L", likelihood(hill.surprise), LIKELIHOOD),
        Readout("−ln L", number(hill.surprise), role),
    ]


def peak_button(hill: Hill, field: str) -> Button:
    return Button(
        "Most likely",
        "Go to the peak of the likelihood.",
        lambda: {field: hill.best_at},
        enabled=hill.best_at is not None,
        primary=True,
    )


def hill_plots(
    hill: Hill, field: str, label: str, role: str, per: int = 1, up: Axis | None = None
) -> list[Plot]:
    """A drag on either moves this field of the State. −ln L is drawn divided by `per`."""
    across, letter = Axis(label, hill.span), label[-1]

    def move(value: float, _: float) -> Changes:
        return {field: value}

    said = f"At {letter} = {number(hill.at)}, L is {likelihood(hill.surprise)}."
    rising: list[Mark] = [costs.computing(hill.span, (0, 1))]
    falling = rising
    if hill.curve and hill.best_at is not None and hill.least is not None:
        (values, surprises), least = hill.curve, hill.least / per
        with np.errstate(invalid="ignore"):  # with a tiny spread, even the least may be ∞
            drops = np.nan_to_num(hill.least - np.append(surprises, hill.surprise))
        shares = np.exp(np.minimum(drops, 0))
        up = up or Axis("−ln L", costs.cost_span(least, max(surprises.max(), 0)))
        go_there, best = peak_button(hill, field).press, f"{letter} = {number(hill.best_at)}"
        rising = [
            Area([values[0], *values, values[-1]], [0, *shares[:-1], 0], LIKELIHOOD, 0.12),
            Curve(values, shares[:-1], LIKELIHOOD),
            *costs.maximum_marks((hill.best_at, 1), LIKELIHOOD, best, go_there),
            Label(hill.best_at, 1, f"L = {likelihood(hill.least)}", LIKELIHOOD, gap=36, bold=False),
            *costs.marker((hill.at, shares[-1]), letter, move),
        ]
        low, high = up.span
        side: Side = "below" if least - low > 0.12 * (high - low) else "above"
        falling = [
            Curve(values, surprises / per, role, dash="solid"),
            *costs.minimum_marks((hill.best_at, least), role, best, go_there, side),
            *costs.marker((hill.at, hill.surprise / per), letter, move),
        ]
        said += f" It is highest, and −ln L is lowest, at {best}."
    up = up or Axis("−ln L", (0, 1))
    return [
        Plot("Likelihood", said, across, SHARES, rising, "Maximise L"),
        Plot("Negative log-likelihood", said, across, up, falling, "Minimise −ln L"),
    ]
