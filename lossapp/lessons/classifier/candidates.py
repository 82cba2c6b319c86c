"""Three boundaries, ranked by their cost."""

from msgspec.structs import replace

from lossapp.compute.boundary import Boundary
from lossapp.lesson.controls import Changes
from lossapp.lesson.marks import Label, Mark
from lossapp.lesson.numbers import ceiling, number, percent
from lossapp.lesson.screen import Axis, Plot, Row, Screen
from lossapp.lessons.classifier import pictures
from lossapp.lessons.classifier.model import Ranking
from lossapp.lessons.classifier.pictures import count_of, say
from lossapp.lessons.classifier.state import LETTERS, TITLES, State
from lossapp.lessons.shared.boundaries import boundary_marks
from lossapp.lessons.shared.shapes import bar


def draw(state: State, result: Ranking) -> Screen:
    chosen = result.verdicts[state.candidate]
    return Screen(
        readouts=pictures.verdict_readouts(chosen),
        note=f"{say('showing', name=LETTERS[state.candidate])} {_ranking_note(result)}",
        formulas=[pictures.formula(chosen.loss)],
        figure=Row([_boundaries(state, result), _bars(state, result)], [3, 2]),
        knobs=state.knobs("candidate", "loss", "confidence"),
        sheets=lambda: [
            replace(pictures.sheet(state.data, verdict), title=letter)
            for letter, verdict in zip(LETTERS, result.verdicts, strict=True)
        ],
    )


def _ranking_note(result: Ranking) -> str:
    """A winner is named only if the costs on screen bear it out."""
    best = result.verdicts[result.cheapest[0]]
    *others, last = (
        letter
        for letter, verdict in zip(LETTERS, result.verdicts, strict=True)
        if number(verdict.cost) == number(best.cost)
    )
    if not others:
        return say("winner", name=last, mistakes=count_of(best.mistakes))
    exact = len(result.cheapest) > len(others)
    return say("tie" if exact else "near_tie", names=f"{', '.join(others)} and {last}")


def _boundaries(state: State, result: Ranking) -> Plot:
    lines: list[Mark] = []
    for index, (letter, verdict) in enumerate(zip(LETTERS, result.verdicts, strict=True)):
        if index == state.candidate:
            lines += boundary_marks(state.data, verdict.weights, letter)
        else:
            lines += boundary_marks(state.data, verdict.weights, letter, "muted", dash="dashed")

    def edit(angle: float, position: float) -> Changes:
        candidates = list(state.candidates)
        candidates[state.candidate] = angle, position
        return {"candidates": tuple(candidates)}

    chosen = Boundary(*state.candidates[state.candidate], state.confidence)
    lines += pictures.handles(state.data, chosen, edit)
    return pictures.classes_plot(state.data, result.verdicts[state.candidate], lines, rings=False)


def _bars(state: State, result: Ranking) -> Plot:
    top = ceiling(1.3 * max(each.cost for each in result.verdicts))
    marks: list[Mark] = []
    said = []
    for index, verdict in enumerate(result.verdicts):
        cost, few = verdict.cost, len(state.data) < 1000
        wrong = f"{verdict.mistakes if few else percent(1 - verdict.accuracy)} wrong"
        opacity = 0.9 if index == state.candidate else 0.3
        marks += [
            bar(index, 0.33, (0, cost), state.loss, opacity, outline=True),
            Label(index, cost, number(cost), state.loss, size=19, gap=4),
            Label(index, cost, wrong, "ink", bold=False, gap=28),
        ]
        said.append(f"{LETTERS[index]} costs {number(cost)}, with {count_of(verdict.mistakes)}.")
    return Plot(
        "Ranking",
        " ".join(said),
        Axis("boundary", (-0.5, 2.5), ticks=dict(enumerate(LETTERS))),
        Axis(f"{TITLES[state.loss]} cost", (0, top)),
        marks,
        title="Lower is better",
    )
