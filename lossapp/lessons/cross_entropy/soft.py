"""A target that is itself uncertain: cross-entropy = entropy + KL."""

from lossapp.lesson.controls import Button
from lossapp.lesson.marks import Label, Mark
from lossapp.lesson.numbers import ceiling, number
from lossapp.lesson.screen import Axis, Column, Plot, Readout, Row, Screen
from lossapp.lessons.cross_entropy import pictures
from lossapp.lessons.cross_entropy.model import Result, State
from lossapp.lessons.cross_entropy.pictures import LOSS, say
from lossapp.lessons.shared.shapes import bar, inscription


def draw(state: State, result: Result) -> Screen:
    target = pictures.bars(
        "Target", "The target y", state.target, lambda new: {"target": new}, truth=True
    )
    guess = pictures.bars("Prediction", "The prediction p", state.guess, lambda new: {"guess": new})
    field, symbol = ("guess", "p") if state.side == "predicted" else ("target", "y")
    return Screen(
        readouts=[
            pictures.cost_readout(state, result),
            Readout("= entropy of y", number(result.entropies[0]), "muted"),
            Readout("+ KL(y ‖ p)", number(result.divergences[0]), "kl"),
        ],
        note=say(_note(result)),
        figure=Row([Column([target, guess]), _stacks(state, result)], [4, 5]),
        knobs=[
            state.knob("side"),
            *pictures.share_knobs(getattr(state, field), lambda new: {field: new}, symbol),
        ],
        more=[
            Button(
                "Swap y and p",
                "Trade the two.",
                lambda: {"target": state.guess, "guess": state.target},
            ),
            Button("Match the target", "Set p to y.", lambda: {"guess": state.target}),
            state.knob("bits"),
        ],
    )


def _stacks(state: State, result: Result) -> Plot:
    totals = [
        floor + extra for floor, extra in zip(result.entropies, result.divergences, strict=True)
    ]
    top = max(ceiling(2 / state.unit), ceiling(min(max(totals), 8) * 1.15))
    marks: list[Mark] = []
    for x, (floor, extra, total) in enumerate(
        zip(result.entropies, result.divergences, totals, strict=True)
    ):
        for low, size, name, role in ((0, floor, "entropy", "muted"), (floor, extra, "KL", "kl")):
            marks.append(bar(x, 0.34, (low, low + size), role, 0.25, outline=True))
            if size > 0.07 * top:
                middle = (low + min(low + size, top)) / 2
                marks.append(inscription(x, middle, f"{name} {number(size)}", bold=False))
        marks.append(Label(x, total, number(total), LOSS, size=18, gap=4))
    return Plot(
        "Entropy plus divergence",
        f"The cross-entropy is {number(totals[0])}, and {number(totals[1])} with the two swapped.",
        Axis("", (-0.5, 1.5), ticks={0: "p scored against y", 1: "swapped: y against p"}),
        Axis(f"cross-entropy in {pictures.unit_name(state)}", (0, top)),
        marks,
    )


def _note(result: Result) -> str:
    if result.divergences[0] == 0:
        return "matched"
    return "close" if result.no_divergence else "soft"
